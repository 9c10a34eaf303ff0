// Runs another program, such as a student's own, in place of nestray.
#pragma once

#include "image/picture.h"
#include "regression/suite.h"

namespace nr {

struct OtherRenderer {
  std::vector<std::string> words;  ///< They may hold {scene}, {options}, {out} and {dir}.
  std::string ending = "png";      ///< {out} gets this ending.
  double seconds = 60;
  std::filesystem::path folder;  ///< This is one student's, for {dir}. It is empty outside a class.
};

/// Splits the command, and fixes a relative path to its program, since it will run elsewhere.
std::vector<std::string> renderer_words(const std::string& command);

struct OtherPicture {
  std::optional<Picture> picture;
  std::string file;    ///< Holds the bytes of its picture, if it wrote one.
  std::string fault;   ///< Says why there is no picture.
  std::string output;  ///< Holds what the program printed.
};

/// Returns the ending, with its dot, of the file that holds a case's picture.
std::string picture_ending(const OtherRenderer& renderer, const TestCase& test);

/// Runs the renderer in the scene's folder. Fails only if it cannot be started at all, and is no
/// student's.
OtherPicture run_renderer(const OtherRenderer& renderer, const TestCase& test);

}  // namespace nr
