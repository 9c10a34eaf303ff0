// A public Scene's source, and its latest evaluation. Every function may be called on any thread.
#pragma once

#include "accel/world.h"
#include "api/freeze.h"
#include "editions/loader.h"
#include "job/load.h"
#include "nestray/scene.h"

namespace nestray {

class Scene::State {
 public:
  /// What is asked about stays whole while the scene moves on.
  using Snapshot = std::shared_ptr<const nr::Frozen>;

  State(const Node& root, nr::Encoding encoding) : root_(root), encoding_(encoding) {}
  /// With no `source`, it reads the job's file.
  State(nr::Job job, std::shared_ptr<const nr::SourceFile> source);
  /// Lowering the flag lets the groups that hold it drop it.
  ~State() {
    if (snapshot_) {
      *snapshot_->is_current = false;
    }
  }

  void change_inputs(const std::function<void(nr::Inputs&)>& change);

  /// Only a scene that is made in code has this.
  const std::optional<Node>& root() const { return root_; }
  Snapshot snapshot();
  std::shared_ptr<const nr::World> world_of(const Snapshot& snapshot);
  std::vector<Diagnostic> warnings();

  /// Returns this scene, or where the integrator brings another encoding, a twin that is loaded so.
  State& under(std::optional<nr::IntegratorKind> integrator);
  /// Returns a way to evaluate a loaded scene at later times, which leaves it as it is.
  nr::SceneAt from_now_on();

 private:
  void evaluate(const nr::Inputs& inputs, nr::Diagnostics diagnostics);

  const std::optional<Node> root_;
  const nr::Encoding encoding_ = nr::Encoding::Linear;
  const nr::Job job_;

  std::mutex mutex_;
  nr::Files files_;
  nr::Diagnostics warnings_;
  nr::Inputs inputs_;
  std::unique_ptr<nr::SceneLoader> evaluator_;
  Snapshot snapshot_;
  Snapshot traced_;  ///< What `world_` is of.
  std::shared_ptr<const nr::World> world_;
  std::unique_ptr<State> twin_;
};

}  // namespace nestray
