#include "api/scene_state.h"

#include "api/convert.h"
#include "api/states.h"
#include "base/system/parallel.h"

namespace nestray {

Scene::State::State(nr::Job job, std::shared_ptr<const nr::SourceFile> source)
    : job_(std::move(job)) {
  nr::Diagnostics diagnostics;
  evaluator_ = source ? nr::open_source(std::move(source), job_, files_, diagnostics)
                      : nr::open_scene(job_, files_, diagnostics);
  evaluate(job_.inputs, std::move(diagnostics));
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

Scene::State& Scene::State::under(std::optional<nr::IntegratorKind> integrator) {
  const std::lock_guard lock(mutex_);
  if (!evaluator_ || !integrator) {
    return *this;
  }
  nr::Settings settings = snapshot_->scene.settings;
  settings.integrator = integrator;
  if (encoding_of(settings) == encoding_of(snapshot_->scene.settings)) {
    return *this;
  }
  if (!twin_) {
    nr::Job job = job_;
    job.integrator = integrator;
    job.inputs = inputs_;
    nr::in_isolation(
        [&] { twin_ = std::make_unique<State>(job, snapshot_->scene.sources.front()); });
  } else if (twin_->inputs_ != inputs_) {
    twin_->change_inputs([&](nr::Inputs& inputs) { inputs = inputs_; });
  }
  return *twin_;
}

nr::SceneAt Scene::State::from_now_on() {
  const std::lock_guard lock(mutex_);
  return [this, now = inputs_](double seconds_later) {
    const std::lock_guard later_lock(mutex_);
    nr::Scene scene;
    nr::Diagnostics diagnostics = warnings_;  // An error here must not outlast the render.
    nr::in_isolation([&] {
      scene = evaluator_->evaluate({now.time + seconds_later, now.parameters}, diagnostics);
    });
    return scene;
  };
}

}  // namespace nestray
