// An edition is a row of data, and nothing outside this folder asks which edition it is. The table
// here fills each stage's own rules, `evidence.h` tells a file's edition from its words, `loader.h`
// reads the file under it, and `course_flags.h` translates the courses' command lines.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "language/rules.h"
#include "render/rules.h"

namespace nr {

/// The options of a course's own program, where its command line is silent.
struct CourseDefaults {
  int side = 100;
  bool shadows = false;
  int bounces = 0;
  double least_weight = 0;
};

/// The values given here are those of `native`.
struct Conventions : LanguageRules, RenderRules {
  /// These are all the keywords of the course's own parser, with a space between them.
  std::string words;
  bool is_course = false;
  bool empty_is_gradient = false;  ///< A scene with no shape gives the course's test picture.
  bool uniform_is_random = false;  ///< `-uniform_samples` means a uniform distribution, not a grid.
  /// Before its assignment on shadows, the staff's program let a negative N.L darken a surface.
  bool allows_negative_light = false;
  CourseDefaults defaults;
};

/// `native` is the first.
std::span<const Conventions> editions();

/// Ignores letter case. Null if there is none of that name.
const Conventions* find_edition(std::string_view name);

/// Whether the course's own parser has this keyword, in this letter case.
bool speaks(const Conventions& conventions, std::string_view word);

/// The message for a name that `find_edition` does not know.
std::string unknown_edition_message(std::string_view name);

}  // namespace nr
