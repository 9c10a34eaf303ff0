#pragma once

#include <optional>
#include <string>

#include "language/declarations.h"
#include "scene/scene.h"

namespace nr {

/// What the world outside the file says about how to read it.
struct EditionHints {
  std::optional<std::string> from_flag;
  std::optional<std::string> from_variable;
  bool is_course_command = false;  ///< The command line has `-input`.
  UnknownWords unknown_words = UnknownWords::Refuse;
  std::optional<Conventions> imposed = std::nullopt;  ///< Stronger than all the rest.
};

Edition choose_edition(const EditionHints& hints, const Sources& sources,
                       const Declarations& declarations, Reporter& reporter);

}  // namespace nr
