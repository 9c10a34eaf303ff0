#include "job/frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

int frame_number(std::string_view digits, std::string_view item) {
  digits = trimmed(digits);
  if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) {
    fail("expected frames such as 57, 0-99, 0-99x2, 3,7 or all, not " + quote(item));
  }
  int number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc()) {
    fail(quote(digits) + " is too large for a frame's number");
  }
  return number;
}

void check_frame_count(double count) {
  if (exceeds(count, Limit::Frames)) {
    fail(fmt::format("that is {}, past {}", counted(count, "frame"), limit_text(Limit::Frames)));
  }
}

/// `item` is FIRST, FIRST-LAST or FIRST-LASTxSTEP.
void add_frames(std::string_view item, std::vector<int>& numbers) {
  const std::size_t cross = item.find_first_of("xX");
  const std::string_view range = item.substr(0, cross);
  const std::size_t dash = range.find('-');
  const int first =
      frame_number(dash == std::string_view::npos ? item : range.substr(0, dash), item);
  const int last =
      dash == std::string_view::npos ? first : frame_number(range.substr(dash + 1), item);
  const int step = cross == std::string_view::npos ? 1 : frame_number(item.substr(cross + 1), item);
  if (last < first) {
    fail(fmt::format("{} runs backward; write {}-{}", quote(item), last, first));
  }
  if (step == 0) {
    fail("the step in " + quote(item) + " must be at least 1");
  }
  const int further = (last - first) / step;
  check_frame_count(static_cast<double>(numbers.size()) + further + 1);
  for (int i = 0; i <= further; ++i) {
    numbers.push_back(first + i * step);
  }
}

}  // namespace

FrameList parse_frames(std::string_view text) {
  if (equal_ignoring_case(trimmed(text), "all")) {
    return {};
  }
  std::vector<int> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    add_frames(text.substr(start, end - start), numbers);
    start = end + 1;
  }
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return {std::move(numbers)};
}

bool has_known_length(const Scene& scene) {
  return scene.settings.duration || scene.motion_end.of_loops > 0 ||
         scene.motion_end.of_others > 0 ||
         (scene.root->summary().dependencies & kDependsOnTime) == 0;
}

std::vector<int> all_frames(const Scene& scene, double start, double fps) {
  const MotionEnd& end = scene.motion_end;
  const std::optional<double> duration = scene.settings.duration;
  if (!has_known_length(scene)) {
    fail(
        "this scene moves, but at its start no keys or clips tell how long it lasts; add "
        "Settings { duration 2 } to it, give --duration 2, or name the frames, as in --frames "
        "0-47");
  }
  const auto frames_before = [&](double time) {
    constexpr double kRounding = 1e-4;  // 0.1 s at 30 a second is three frames, not four.
    return std::max(std::ceil((time - start) * fps - kRounding), 0.0);
  };
  // A last pose is shown, but a loop's is its first again.
  const double count =
      duration ? std::max(frames_before(*duration), 1.0)
               : std::max(frames_before(end.of_loops), frames_before(end.of_others) + 1);
  check_frame_count(count);
  std::vector<int> numbers(static_cast<std::size_t>(count));
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

std::size_t frame_digits(const std::filesystem::path& pattern) {
  const std::string name = pattern.filename().string();
  const std::size_t last = name.rfind('#');
  // With nothing before the run, npos + 1 is 0.
  return last == std::string::npos ? 0 : last + 1 - (name.find_last_not_of('#', last) + 1);
}

std::filesystem::path frame_path(const std::filesystem::path& pattern, int frame) {
  const std::size_t digits = frame_digits(pattern);
  if (digits == 0) {
    return pattern;
  }
  std::string name = pattern.filename().string();
  name.replace(name.rfind('#') + 1 - digits, digits, fmt::format("{:0{}}", frame, digits));
  return pattern.parent_path() / name;
}

}  // namespace nr
