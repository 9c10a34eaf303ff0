#include "viewer/question.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

/// The value's words, of which there must be `count`.
FlagValues words_in(const std::string& name, const std::string& value, std::size_t count) {
  const std::vector<std::string_view> words = words_of(value);
  if (words.size() != count) {
    fail(quote(name) + " takes " + counted(static_cast<double>(count), "word"));
  }
  return {name, {words.begin(), words.end()}};
}

std::vector<std::uint32_t> indices_in(const std::string& name, const std::string& value) {
  std::vector<std::uint32_t> indices;
  for (const std::string_view word : words_of(value)) {
    indices.push_back(
        static_cast<std::uint32_t>(FlagValues(name, {std::string(word)}).whole(0, INT32_MAX)));
  }
  return indices;
}

void read_entry(const std::string& name, const std::string& value, Question& question) {
  const FlagValues whole(name, {value});
  if (name == "time") {
    question.job.inputs.time = whole.number();
  } else if (name.starts_with("D.")) {
    question.job.inputs.parameters[name.substr(2)] = Value(value);
  } else if (name == "camera") {
    question.job.camera = value;
  } else if (name == "view") {
    find_setting("view")->read(words_in(name, value, 10), question.job);
  } else if (name == "mode") {
    question.mode = static_cast<PictureMode>(whole.choice({"shaded", "normals", "depths"}));
  } else if (name == "draft") {
    const FlagValues sides = words_in(name, value, 2);
    question.draft = {sides.whole(1, limits::kPictureSide, 0),
                      sides.whole(1, limits::kPictureSide, 1)};
  } else if (name == "samples") {
    question.draft_samples = whole.whole(1, int_limit(Limit::Samples));
  } else if (name == "integrator" || name == "exposure") {
    find_setting(name)->read(whole, question.job);
  } else if (name == "page") {
    question.page = value;
  } else if (name == "route") {
    question.route = indices_in(name, value);
  } else if (name == "trail") {
    question.trail = indices_in(name, value);
  } else if (name == "path") {
    question.path = value;
  } else if (name == "from") {
    question.first_child = static_cast<std::size_t>(whole.whole(0, INT32_MAX));
  } else if (name == "x" || name == "y") {
    (name == "x" ? question.x : question.y) = whole.whole(0, limits::kPictureSide);
  } else {
    fail("there is no such thing to ask as " + quote(name));
  }
}

}  // namespace

Question question_in(const Query& query, Job job) {
  Question question;
  question.job = std::move(job);
  for (const auto& [name, value] : query) {
    read_entry(name, value, question);
  }
  return question;
}

}  // namespace nr
