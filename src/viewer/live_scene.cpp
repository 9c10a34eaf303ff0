#include "viewer/live_scene.h"

#include "base/system/parallel.h"
#include "job/load.h"
#include "job/watch.h"
#include "scene/graph/measure.h"

namespace nr {

ReadyScene::ReadyScene(Scene scene, Inputs inputs, const World* previous)
    : scene_(std::move(scene)),
      inputs_(std::move(inputs)),
      world_(std::make_shared<const World>(scene_.root, previous)) {}

Extent ReadyScene::extent_of(const Node& node) const {
  const std::lock_guard lock(mutex_);
  if (latest_extent_.first != &node) {
    latest_extent_ = {&node, node.shape() != nullptr ? quick_extent(*node.shape(), {})
                                                     : conservative_extent(node)};
  }
  return latest_extent_.second;
}

LiveScene::LiveScene(Job job) : job_(std::move(job)) {
  reopen();
}

std::uint64_t LiveScene::version() {
  constexpr std::chrono::milliseconds kBetweenAnEditorsSteps{15};
  const std::lock_guard lock(mutex_);
  if (has_changed(*files_)) {
    wait_until_still(*files_, kBetweenAnEditorsSteps);
    reopen();
  }
  return latest_.version;
}

void LiveScene::reopen() {
  evaluator_.reset();
  files_ = std::make_unique<Files>();
  of_the_text_ = {};
  asked_.reset();
  ++latest_.version;
  try {
    evaluator_ = open_scene(job_, *files_, of_the_text_);
  } catch (const Failure& failure) {
    latest_.diagnostics = everything_found(of_the_text_, failure);
  }
}

Sighting LiveScene::at(const Inputs& inputs) {
  const std::lock_guard lock(mutex_);
  if (evaluator_ && asked_ != inputs) {
    asked_ = inputs;
    with_threads(job_.threads, [&] { in_isolation([&] { evaluate(inputs); }); });
  }
  return latest_;
}

void LiveScene::evaluate(Inputs inputs) {
  std::erase_if(inputs.parameters, [&](const auto& entry) {
    return !evaluator_->has_parameter(entry.first) && !job_.inputs.parameters.contains(entry.first);
  });
  Diagnostics diagnostics = of_the_text_;
  try {
    Scene scene = evaluator_->evaluate(inputs, diagnostics);
    fail_if_strict(job_, diagnostics);
    const World* previous = latest_.ready ? latest_.ready->world().get() : nullptr;
    latest_.ready =
        std::make_shared<const ReadyScene>(std::move(scene), std::move(inputs), previous);
    latest_.diagnostics = diagnostics.all();
  } catch (const Failure& failure) {
    latest_.diagnostics = everything_found(diagnostics, failure);
  }
}

}  // namespace nr
