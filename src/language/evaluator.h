// Text to a scene, in four stages:
//   1. Sources      parses the file and all that it includes.
//   2. Declarations gathers the names seen everywhere; lint checks their uses.
//   3. For each frame, bind_top_level works out the Params and the top-level constants,
//   4. and the Interpreter runs the statements, reusing the nodes in Cache.
#pragma once

#include <memory>

#include "editions/edition.h"
#include "language/assets.h"
#include "language/inputs.h"
#include "language/interpreter/cache.h"

namespace nr {

/// Outlives a frame, and gives the same node again for whatever read nothing that changed.
class Evaluator {
 public:
  /// `files` must outlive it. Throws a Failure when the text is too broken to evaluate. Lesser
  /// errors stay in `diagnostics`, to be thrown by `evaluate` together with its own.
  Evaluator(std::shared_ptr<const SourceFile> main, const EditionHints& hints, Files& files,
            Diagnostics& diagnostics, const Settings& overrides = {});

  /// Throws a Failure if `diagnostics` holds an error when it is done.
  Scene evaluate(const Inputs& inputs, Diagnostics& diagnostics);

  bool has_parameter(std::string_view name) const {
    return declarations_.parameters.find(name).has_value();
  }

  /// The `Settings` block alone. Its faults are left for `evaluate` to report.
  Settings settings(const Inputs& inputs) const;

 private:
  Scene build(const Inputs& inputs, Diagnostics& diagnostics);
  Dependencies changed_by(const Inputs& inputs) const;
  void check_overrides(const Inputs& inputs) const;

  Files& files_;
  Settings overrides_;  ///< These beat the `Settings` block.
  Sources sources_;
  Declarations declarations_;
  std::vector<Statement> unused_definitions_;  ///< Of all the files.
  bool is_all_checked_ = false;                ///< With the parts that do not run.
  Edition edition_;
  Assets assets_;
  Cache cache_;
  Inputs latest_inputs_;
  MotionEnd motion_end_;  ///< Kept, since blocks that are remembered do not tell it again.
};

}  // namespace nr
