#include "assets/mtl_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"

namespace nr {
namespace {

using LineWords = std::vector<std::string_view>;

/// Those that we use, as tinyobjloader spells them. Files have them in any letter case.
constexpr std::array<std::string_view, 11> kMtlKeywords{
    "newmtl", "Kd", "Ks", "Ke", "Ns", "Ni", "d", "Tr", "Tf", "illum", "map_Kd"};

struct MapOption {
  std::string_view spelling;
  std::size_t numbers;  ///< At most. Zero for one that takes a word.
  std::string_view if_left_out;
};

constexpr std::array<MapOption, 14> kMapOptions{{{"-o", 3, "0"},
                                                 {"-s", 3, "1"},
                                                 {"-t", 3, "0"},
                                                 {"-mm", 2, "1"},
                                                 {"-bm", 1, "1"},
                                                 {"-boost", 1, "1"},
                                                 {"-texres", 1, "1"},
                                                 {"-clamp", 0, ""},
                                                 {"-blendu", 0, ""},
                                                 {"-blendv", 0, ""},
                                                 {"-cc", 0, ""},
                                                 {"-imfchan", 0, ""},
                                                 {"-type", 0, ""},
                                                 {"-colorspace", 0, ""}}};

/// Takes the option at `at`, and gives it with all its numbers: with one left out, tinyobjloader
/// would take the file's name for it.
std::string take_option(const MapOption& option, const LineWords& words, std::size_t& at) {
  std::string spelt(words[at++]);
  if (option.numbers == 0 && at < words.size()) {
    spelt += fmt::format(" {}", words[at++]);
  }
  for (std::size_t i = 0; i < option.numbers; ++i) {
    const bool is_given = at < words.size() && parse_number(words[at]);
    spelt += fmt::format(" {}", is_given ? words[at++] : option.if_left_out);
  }
  return option.spelling == "-cc" ? "" : spelt + " ";
}

/// The options first, wherever they stood, and then the file's name with no quotes.
std::string reworded_map(const LineWords& words) {
  std::string options;
  std::string_view name;
  for (std::size_t at = 1; at < words.size();) {
    const auto* option =
        std::find_if(kMapOptions.begin(), kMapOptions.end(),
                     [&](const MapOption& known) { return known.spelling == words[at]; });
    if (option != kMapOptions.end()) {
      options += take_option(*option, words, at);
    } else {
      name = {name.empty() ? words[at].begin() : name.begin(), words[at].end()};
      ++at;
    }
  }
  const bool is_quoted = name.size() > 2 && name.front() == '"' && name.back() == '"';
  return options + std::string(is_quoted ? name.substr(1, name.size() - 2) : name);
}

class Rewording {
 public:
  explicit Rewording(Diagnostics& warnings) : warnings_(warnings) {}

  void add(std::string_view line, const Span& place) {
    LineWords words = words_of(line);
    words.erase(std::find(words.begin(), words.end(), "#"), words.end());
    const auto* keyword =
        std::find_if(kMtlKeywords.begin(), kMtlKeywords.end(), [&](std::string_view known) {
          return words.size() > 1 && equal_ignoring_case(known, words[0]);
        });
    if (keyword == kMtlKeywords.end()) {
      return;
    }
    if (*keyword == "newmtl") {
      end_material();
      // A texture with no colour shows as it is. A filter of -1 is none.
      text_ += fmt::format("newmtl {}\nKd 1 1 1\nTf -1 -1 -1\n", names_.size());
      names_.emplace_back(words[1].begin(), words.back().end());
    } else if (*keyword == "map_Kd") {
      text_ += fmt::format("map_Kd {}\n", reworded_map(words));
    } else {
      std::erase(words, "-halo");
      add_numbers(*keyword, {words.begin() + 1, words.end()}, place);
    }
  }

  RewordedMtl finish() {
    end_material();
    return {std::move(text_), std::move(names_)};
  }

 private:
  void add_numbers(std::string_view keyword, const LineWords& words, const Span& place) {
    constexpr double kSurelyBytes = 20;
    std::vector<double> numbers;
    for (std::size_t i = 0; i < std::min<std::size_t>(words.size(), 3) && words[i][0] != '#'; ++i) {
      const std::optional<double> number = parse_number(words[i]);
      if (!number) {
        return warnings_.warning(
            place, quote(words[i]) + " is not a number such as 0.5, so this line is ignored");
      }
      numbers.push_back(*number);
    }
    // MeshLab writes "Tr 1" for what is opaque.
    if (numbers.empty() || (keyword == "Tr" && numbers[0] == 1)) {
      return;
    }
    if ((keyword == "Kd" || keyword == "Ks") &&
        *std::max_element(numbers.begin(), numbers.end()) > kSurelyBytes) {
      warnings_.warning(place, "colours run from 0 to 1, not to 255; divide these by 255");
    }
    numbers.resize(3, numbers[0]);  // A colour of one number is a grey.
    (keyword == "Tf" ? filter_ : text_) +=
        fmt::format("{} {} {} {}\n", keyword, numbers[0], numbers[1], numbers[2]);
    has_opacity_ |= keyword == "d" || keyword == "Tr";
  }

  /// Tools disagree on what the filter means, so it counts only where there is nothing else.
  void end_material() {
    text_ += has_opacity_ ? "" : filter_;
    filter_.clear();
    has_opacity_ = false;
  }

  Diagnostics& warnings_;
  std::string text_;
  std::vector<std::string> names_;
  std::string filter_;
  bool has_opacity_ = false;
};

}  // namespace

RewordedMtl reworded_mtl(const SourceFile& file, Diagnostics& warnings) {
  const std::string_view text = file.text();
  Rewording rewording(warnings);
  std::string line;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    line += trimmed(text.substr(start, end - start));
    if (line.ends_with('\\') && !line.starts_with('#')) {
      line.back() = ' ';
    } else {
      rewording.add(line, {&file, static_cast<std::uint32_t>(start),
                           static_cast<std::uint32_t>(end - start)});
      line.clear();
    }
    start = end + 1;
  }
  return rewording.finish();
}

}  // namespace nr
