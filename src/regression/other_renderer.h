// Another program, such as a student's own, in place of nestray.
#pragma once

#include "image/picture.h"
#include "regression/suite.h"

namespace nr {

struct OtherRenderer {
  std::vector<std::string> words;  ///< With {scene}, {options} and {out} in them.
  std::string ending = "png";      ///< Of {out}.
  double seconds = 60;
};

/// Splits the command, and fixes a relative path to its program, since it will run elsewhere.
std::vector<std::string> renderer_words(const std::string& command);

struct OtherPicture {
  std::optional<Picture> picture;
  std::string file;    ///< Its bytes, if it wrote any.
  std::string fault;   ///< Why there is no picture.
  std::string output;  ///< What it printed.
};

/// Runs it in the scene's folder. Fails only if it cannot be started at all.
OtherPicture run_renderer(const OtherRenderer& renderer, const TestCase& test);

}  // namespace nr
