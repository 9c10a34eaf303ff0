#include "assets/mtl_text.h"

#include <fmt/core.h>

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

std::string reworded_line(std::string_view line) {
  LineWords words = words_of(line);
  words.erase(std::find(words.begin(), words.end(), "#"), words.end());
  const auto* keyword =
      std::find_if(kMtlKeywords.begin(), kMtlKeywords.end(), [&](std::string_view known) {
        return !words.empty() && equal_ignoring_case(known, words[0]);
      });
  if (keyword == kMtlKeywords.end() || words.size() < 2) {
    return "";
  }
  const std::string_view rest(words[1].begin(), words.back().end());
  if (*keyword == "newmtl") {
    // A texture with no colour shows as it is, and -1 tells that no opacity or filter was given.
    return fmt::format("newmtl {}\nKd 1 1 1\nTf -1 -1 -1\n", rest);
  }
  if (*keyword == "map_Kd") {
    return fmt::format("map_Kd {}\n", reworded_map(words));
  }
  if (*keyword == "d" && words[1] == "-halo") {
    return fmt::format("d {}\n", words.back());
  }
  const std::optional<double> first = parse_number(words[1]);
  // A colour may be a spectrum's file. MeshLab writes "Tr 1" for what is opaque.
  if (!first || (*keyword == "Tr" && *first == 1)) {
    return "";
  }
  const bool is_grey = words.size() < 3 || !parse_number(words[2]);
  return is_grey ? fmt::format("{0} {1} {1} {1}\n", *keyword, words[1])
                 : fmt::format("{} {}\n", *keyword, rest);
}

}  // namespace

std::string reworded_mtl(std::string_view text) {
  std::string reworded;
  std::string line;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    line += trimmed(text.substr(start, end - start));
    start = end + 1;
    if (line.ends_with('\\') && !line.starts_with('#')) {
      line.back() = ' ';
    } else {
      reworded += reworded_line(line);
      line.clear();
    }
  }
  return reworded;
}

}  // namespace nr
