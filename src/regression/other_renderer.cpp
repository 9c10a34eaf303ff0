#include "regression/other_renderer.h"

#include <algorithm>
#include <array>

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/system/process.h"
#include "base/text.h"
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "regression/case_job.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// Fills the blanks in one pass, so that a file's name that holds "{out}" stays as it is.
std::string filled_in(std::string_view word, const std::string& scene, const std::string& out,
                      const std::string& folder) {
  const std::array<std::pair<std::string_view, std::string_view>, 3> blanks{
      {{"{scene}", scene}, {"{out}", out}, {"{dir}", folder}}};
  std::string text;
  while (!word.empty()) {
    const auto* blank = std::find_if(blanks.begin(), blanks.end(),
                                     [&](auto& at) { return word.starts_with(at.first); });
    text += blank != blanks.end() ? blank->second : word.substr(0, 1);
    word.remove_prefix(blank != blanks.end() ? blank->first.size() : 1);
  }
  return text;
}

/// A picture that the options name is sent to `picture`, so that nothing is written among the
/// scenes.
std::vector<std::string> command_for(const OtherRenderer& renderer, const TestCase& test,
                                     const fs::path& out, const fs::path& picture) {
  const std::string name = test.scene.filename().string();
  const std::string folder = renderer.folder.empty() ? "" : fs::absolute(renderer.folder).string();
  std::vector<std::string> words;
  for (const std::string& word : renderer.words) {
    if (word == "{options}") {
      std::ranges::replace_copy(test.options, std::back_inserter(words), named_picture(test),
                                picture.string());
    } else {
      words.push_back(
          filled_in(word, name.starts_with('-') ? "./" + name : name, out.string(), folder));
    }
  }
  return words;
}

/// A program that is missing, as when it did not compile, is one student's fault alone.
ProcessResult run_program(const OtherRenderer& renderer, const std::vector<std::string>& words,
                          const TestCase& test) {
  try {
    return run_process(words, fs::absolute(test.scene).parent_path(), renderer.seconds);
  } catch (const Failure& failure) {
    if (renderer.words.front().find("{dir}") == std::string::npos) {
      throw;
    }
    std::error_code error;
    const bool is_there = fs::is_regular_file(words.front(), error);
    return {"cannot be started" + failure.reason().substr(failure.reason().rfind(':')) +
                (is_there ? "; check its permissions, and a script's #! line and line ends" : ""),
            ""};
  }
}

}  // namespace

std::vector<std::string> renderer_words(const std::string& command) {
  std::vector<std::string> words = split_words(command);
  if (command.find("{out}") == std::string::npos || words[0] == "{options}") {
    fail(
        "--renderer needs a program, and {out} for the picture that it writes, as in "
        "'./raytracer -input {scene} {options} -output {out}'");
  }
  for (const std::string& word : words) {
    if (word != "{options}" && word.find("{options}") != std::string::npos) {
      fail("in --renderer, {options} must stand as a word of its own");
    }
  }
  std::error_code error;
  if (words[0].find('/') != std::string::npos && fs::exists(words[0], error)) {
    words[0] = fs::absolute(words[0]).string();
  }
  return words;
}

std::string picture_ending(const OtherRenderer& renderer, const TestCase& test) {
  const std::optional<std::string> named = named_picture(test);
  return named ? fs::path(*named).extension().string() : "." + renderer.ending;
}

OtherPicture run_renderer(const OtherRenderer& renderer, const TestCase& test) {
  std::error_code error;
  if (!fs::is_regular_file(test.scene, error)) {
    return {std::nullopt, "", "there is no scene " + quote(test.scene.string()), ""};
  }
  const TemporaryFolder folder;
  const fs::path out = folder.path() / ("out." + renderer.ending);
  const fs::path picture =
      named_picture(test) ? folder.path() / ("named" + picture_ending(renderer, test)) : out;
  const ProcessResult run = run_program(renderer, command_for(renderer, test, out, picture), test);
  OtherPicture result{std::nullopt, "", run.fault, run.output};
  try {
    if (fs::is_regular_file(picture, error) && run.fault.empty()) {
      result.file = read_own_bytes(picture);
      result.picture = decode_picture(result.file, picture);
      // A JPEG file is judged more loosely, which is not the program's to choose.
      if (result.file.starts_with("\xFF\xD8\xFF") &&
          find_file_format(picture) != FileFormat::Jpeg) {
        result.picture.reset();
        result.fault =
            "wrote a JPEG file, where " + picture.extension().string() + " was asked for";
      }
    } else if (run.fault.empty()) {
      result.fault = "wrote no picture";
    }
  } catch (const Failure& failure) {
    result.fault = "wrote a picture that cannot be read" +
                   failure.reason().substr(failure.reason().rfind(':'));
  }
  result.fault = result.fault.empty() ? "" : "the renderer " + result.fault;
  return result;
}

}  // namespace nr
