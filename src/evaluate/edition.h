#pragma once

#include <optional>
#include <string>

#include "evaluate/declarations.h"
#include "scene/scene.h"

namespace nr {

/// What the world outside the file says about its edition.
struct EditionHints {
  std::optional<std::string> from_flag;
  std::optional<std::string> from_variable;
  bool is_course_command = false;  ///< The command line has `-input`.
};

Edition choose_edition(const EditionHints& hints, const Sources& sources,
                       const Declarations& declarations, Reporter& reporter);

}  // namespace nr
