#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editions/scene.h"
#include "language/evaluator.h"

namespace nr {

/// What the world outside the file says about how to read it.
struct EditionHints {
  std::optional<std::string> from_flag;
  std::optional<std::string> from_variable;
  bool is_course_command = false;  ///< The command line has `-input`.
  UnknownWords unknown_words = UnknownWords::Refuse;
  std::optional<Conventions> imposed = std::nullopt;  ///< Stronger than all the rest.
};

/// An evaluator under the edition that the hints or the text choose. See `Evaluator` for the rest.
class SceneLoader {
 public:
  SceneLoader(std::shared_ptr<const SourceFile> main, const EditionHints& hints, Files& files,
              Diagnostics& diagnostics, const Settings& overrides = {});

  Scene evaluate(const Inputs& inputs, Diagnostics& diagnostics) {
    return {evaluator_.evaluate(inputs, diagnostics), edition_};
  }
  bool has_parameter(std::string_view name) const { return evaluator_.has_parameter(name); }
  Settings settings(const Inputs& inputs) const { return evaluator_.settings(inputs); }

 private:
  Edition edition_;  ///< The evaluator's constructor sets this, so it comes first.
  Evaluator evaluator_;
};

}  // namespace nr
