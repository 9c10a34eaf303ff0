// A scene that follows its files. Every function may be called on any thread.
#pragma once

#include <mutex>

#include "accel/world.h"
#include "editions/loader.h"
#include "job/job.h"

namespace nr {

/// One evaluation, ready for rays. It stays whole while the scene moves on.
class ReadyScene {
 public:
  ReadyScene(Scene scene, Inputs inputs, const World* previous);

  const Scene& scene() const { return scene_; }
  const Inputs& inputs() const { return inputs_; }
  const std::shared_ptr<const World>& world() const { return world_; }
  /// Returns the bounds of a node of this scene, in its own frame. The latest are cached.
  Extent extent_of(const Node& node) const;

 private:
  Scene scene_;
  Inputs inputs_;
  std::shared_ptr<const World> world_;
  mutable std::mutex mutex_;
  mutable std::pair<const Node*, Extent> latest_extent_;
};

struct Sighting {
  std::uint64_t version = 0;
  /// After an error it is the last good one, or null if there has been none.
  std::shared_ptr<const ReadyScene> ready;
  std::vector<Diagnostic> diagnostics;
};

class LiveScene {
 public:
  explicit LiveScene(Job job);

  /// It rises when a file has changed.
  std::uint64_t version();
  /// A slider's parameter that the file no longer has is left out.
  Sighting at(const Inputs& inputs);

 private:
  void reopen();
  void evaluate(Inputs inputs);

  const Job job_;
  std::mutex mutex_;
  std::unique_ptr<Files> files_;
  std::unique_ptr<SceneLoader>
      evaluator_;  ///< This is null while the text is too broken to evaluate.
  Diagnostics of_the_text_;
  std::optional<Inputs> asked_;
  Sighting latest_;
};

}  // namespace nr
