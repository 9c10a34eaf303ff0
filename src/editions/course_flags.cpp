#include "editions/course_flags.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/suggest.h"
#include "base/text.h"

namespace nr {
namespace {

struct CourseFlag {
  std::string_view spelling;
  std::size_t count;  ///< How many values follow it.
  /// These words replace the flag. A `$` stands for its next value, and other values are dropped.
  std::vector<std::string_view> ours;
};

const std::vector<CourseFlag>& course_flags() {
  static const std::vector<CourseFlag> kFlags{
      {"-input", 1, {"--course-input", "$"}},
      {"-output", 1, {"--output", "$"}},
      {"-size", 2, {"--size", "$", "$"}},
      {"-depth", 3, {"--depth", "$", "$", "$"}},
      {"-normals", 1, {"--normals", "$"}},
      {"-normal", 1, {"--normals", "$"}},
      {"-shade_back", 0, {"--shade-back"}},
      {"-specular_fix", 0, {"--specular-fix"}},
      {"-shadows", 0, {"--shadows"}},
      {"-no_shadows", 0, {"--no-shadows"}},
      {"-transparent_shadows", 0, {"--transparent-shadows"}},
      {"-bounces", 1, {"--bounces", "$"}},
      {"-weight", 1, {"--weight", "$"}},
      {"-stats", 0, {"--stats"}},
      {"-jitter", 0, {"--threefold", "--sampling", "jittered"}},
      {"-jittered", 0, {"--threefold", "--sampling", "jittered"}},
      {"-filter", 0, {"--threefold", "--five-tap"}},
      {"-uv", 0, {"--gradient"}},
      {"-regular_samples", 1, {"--sampling", "grid", "--samples", "$"}},
      {"-uniform_samples", 1, {"--uniform", "--samples", "$"}},
      {"-jittered_samples", 1, {"--sampling", "jittered", "--samples", "$"}},
      {"-random_samples", 1, {"--sampling", "random", "--samples", "$"}},
      {"-box_filter", 1, {"--filter", "box:$"}},
      {"-tent_filter", 1, {"--filter", "tent:$"}},
      {"-gaussian_filter", 1, {"--filter", "gaussian:$"}},
      {"-render_samples", 2, {"--sample-diagram", "$", "$"}},
      {"-render_filter", 2, {"--filter-diagram", "$", "$"}},
      {"-help", 0, {"--help"}},
      // These served only the OpenGL preview, or the grid that sped up the staff's program.
      {"-gui", 0, {}},
      {"-gouraud", 0, {}},
      {"-specular", 0, {}},
      {"-show_progress", 0, {}},
      {"-tessellation", 2, {}},
      {"-grid", 3, {}},
  };
  return kFlags;
}

const CourseFlag* find_course_flag(std::string_view word) {
  for (const CourseFlag& flag : course_flags()) {
    if (flag.spelling == word) {
      return &flag;
    }
  }
  return nullptr;
}

/// Refuses a single-dash word, unless it is a short flag with its value, such as -ocar.png.
void refuse_if_course_like(const std::string& word) {
  if (word.size() < 3 || word[0] != '-' || word[1] == '-' || word[1] == 'D' || parse_number(word) ||
      word.find_first_of("./") != std::string::npos) {
    return;
  }
  if (word.starts_with("-visualize_grid")) {
    fail(word +
         " shows the cells of the course's uniform grid, and nestray has none: it traces "
         "through bounding volume hierarchies; 'nestray tree' shows the scene's structure");
  }
  std::vector<std::string_view> spellings;
  for (const CourseFlag& flag : course_flags()) {
    spellings.push_back(flag.spelling);
  }
  fail("unknown option " + quote(word) +
       suggestion(word, spellings,
                  "; nestray's own options have two dashes, and --help lists them"));
}

void translate(const CourseFlag& flag, Words values, FlagParser& parser, Words& words) {
  const bool has_flag = std::any_of(values.begin(), values.end(), [](const std::string& value) {
    return find_course_flag(value) != nullptr || value.starts_with("--");
  });
  if (values.size() < flag.count || has_flag) {
    fail(fmt::format("{} needs {} after it", flag.spelling,
                     counted(static_cast<double>(flag.count), "value")));
  }
  if (flag.spelling == "-depth" && !parse_number(values[0])) {
    // One handout puts the file first.
    std::rotate(values.begin(), values.begin() + 1, values.end());
  }
  auto value = values.begin();
  for (const std::string_view ours : flag.ours) {
    if (ours.starts_with("--")) {
      parser.show_as(std::string(ours), std::string(flag.spelling));
    }
    words.emplace_back(ours.ends_with('$') ? std::string(ours.substr(0, ours.size() - 1)) + *value++
                                           : ours);
  }
}

/// `--size 800x600` and `--size=800x600` become three words.
Words with_sizes_split(const Words& arguments) {
  constexpr std::string_view kJoined = "--size=";
  Words words;
  for (std::string word : arguments) {
    if (word.starts_with(kJoined)) {
      words.emplace_back("--size");
      word.erase(0, kJoined.size());
    }
    const std::size_t cross = word.find_first_of("xX");
    if (!words.empty() && (words.back() == "--size" || words.back() == "-size") &&
        cross != std::string::npos) {
      words.push_back(word.substr(0, cross));
      word.erase(0, cross + 1);
    }
    words.push_back(word);
  }
  return words;
}

}  // namespace

Words translate_flags(const Words& arguments, FlagParser& parser) {
  const Words typed = with_sizes_split(arguments);
  Words words;
  auto word = typed.begin();
  for (; word != typed.end() && *word != "--"; ++word) {
    if (const CourseFlag* flag = find_course_flag(*word)) {
      const auto count = std::min(static_cast<std::ptrdiff_t>(flag->count), typed.end() - word - 1);
      translate(*flag, {word + 1, word + 1 + count}, parser, words);
      word += count;
    } else {
      refuse_if_course_like(*word);
      words.push_back(*word);
    }
  }
  words.insert(words.end(), word, typed.end());
  return words;
}

}  // namespace nr
