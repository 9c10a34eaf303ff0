#include "api/scene_state.h"

#include "api/convert.h"
#include "api/states.h"
#include "base/system/parallel.h"

namespace nestray {

Scene::State::State(const Opener& open) {
  nr::Diagnostics diagnostics;
  evaluator_ = open(files_, diagnostics);
  evaluate({}, std::move(diagnostics));
}

void Scene::State::evaluate(const nr::Inputs& inputs, nr::Diagnostics diagnostics) {
  snapshot_ =
      std::make_shared<const nr::Frozen>(nr::Frozen{evaluator_->evaluate(inputs, diagnostics), {}});
  inputs_ = inputs;
  warnings_ = std::move(diagnostics);
}

void Scene::State::change_inputs(const std::function<void(nr::Inputs&)>& change) {
  const std::lock_guard lock(mutex_);
  nr::Inputs inputs = inputs_;
  change(inputs);
  if (evaluator_) {
    nr::in_isolation([&] { evaluate(inputs, warnings_); });
  } else if (!inputs.parameters.empty()) {
    nr::fail("a scene that is made in code has no Params; change its nodes");
  }
}

Scene::State::Snapshot Scene::State::snapshot() {
  const std::lock_guard lock(mutex_);
  if (root_ && (!snapshot_ || !*snapshot_->is_current)) {
    snapshot_ = std::make_shared<const nr::Frozen>(nr::freeze(*root_, encoding_));
  }
  return snapshot_;
}

std::shared_ptr<const nr::World> Scene::State::world_of(const Snapshot& snapshot) {
  const std::lock_guard lock(mutex_);
  if (traced_ != snapshot) {
    nr::in_isolation(
        [&] { world_ = std::make_shared<const nr::World>(snapshot->scene.root, world_.get()); });
    traced_ = snapshot;
  }
  return world_;
}

std::vector<Diagnostic> Scene::State::warnings() {
  if (root_) {
    return nr::public_diagnostics(snapshot()->warnings);
  }
  const std::lock_guard lock(mutex_);
  return nr::public_diagnostics(warnings_.all());
}

}  // namespace nestray
