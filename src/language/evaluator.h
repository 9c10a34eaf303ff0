// The scene language, from text to a graph, in four stages:
//   1. `Sources` parses the file and all that it includes, into the trees of `syntax/`.
//   2. `Declarations` gathers the names that are seen everywhere, and `checks/` checks their uses.
//   3. For each frame, the `interpreter/` runs the statements, with the values of `expressions/`,
//      and takes from its `Cache` the nodes whose dependencies have not changed.
//   4. `statements/` turn blocks of fields into calls on the `SceneBuilder`.
#pragma once

#include <functional>
#include <memory>

#include "language/assets.h"
#include "language/declarations.h"
#include "language/inputs.h"
#include "language/interpreter/cache.h"
#include "language/rules.h"

namespace nr {

/// Outlives a frame, and gives the same node again for whatever read nothing that changed.
class Evaluator {
 public:
  /// This is called once, since the text itself may tell which rules it was written for.
  using ChooseRules = std::function<LanguageRules(const Sources&, const Declarations&, Reporter&)>;

  /// `files` must outlive it. Throws a Failure when the text is too broken to evaluate. Lesser
  /// errors stay in `diagnostics`, to be thrown by `evaluate` together with its own.
  Evaluator(std::shared_ptr<const SourceFile> main, UnknownWords unknown_words,
            const ChooseRules& choose_rules, Settings overrides, Files& files,
            Diagnostics& diagnostics);

  /// Throws a Failure if `diagnostics` holds an error when it is done.
  SceneGraph evaluate(const Inputs& inputs, Diagnostics& diagnostics);

  bool has_parameter(std::string_view name) const {
    return declarations_.parameters.find(name).has_value();
  }

  /// The `Settings` block alone. Its faults are left for `evaluate` to report.
  Settings settings(const Inputs& inputs) const;

 private:
  SceneGraph build(const Inputs& inputs, Diagnostics& diagnostics);
  Dependencies changed_by(const Inputs& inputs) const;
  void check_overrides(const Inputs& inputs) const;

  Files& files_;
  Settings overrides_;    ///< These beat the `Settings` block.
  bool may_choose_path_;  ///< Under --lenient, the first frame may choose the integrator.
  Sources sources_;
  Declarations declarations_;
  std::vector<Statement> unused_definitions_;  ///< These come from all the files.
  bool is_all_checked_ = false;  ///< Even the parts that do not run have been checked.
  LanguageRules rules_;
  Assets assets_;
  Cache cache_;
  Inputs latest_inputs_;
  MotionEnd motion_end_;  ///< This is kept, since cached blocks do not tell it again.
};

}  // namespace nr
