#include "formats/mtl/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"

namespace nr {
namespace {

using LineWords = std::vector<std::string_view>;

enum class MtlForm { Name, Numbers, Map, Unused };

struct MtlKeywords {
  std::string_view spellings;  ///< Spaces separate them. Files have them in any letter case.
  MtlForm form;
  std::string_view loss = {};  ///< This warning says what the picture will lack.
  bool is_blenders = false;    ///< Blender saves physical data under it, and nothing is lost then.
};

constexpr std::string_view kOnlyTheMean =
    "shine is the same all over a material, so only the mean of this map is used";

constexpr std::array<MtlKeywords, 9> kMtlKeywords{{
    {"newmtl", MtlForm::Name},
    {"Kd Ks Ka Ke Ns Ni d Tr Tf illum Pr Pm Pc Pcr", MtlForm::Numbers},
    {"map_Kd map_Ke map_d map_Pr map_Pm map_Pc map_Pcr norm map_norm map_Kn", MtlForm::Map},
    {"map_Ks", MtlForm::Map, kOnlyTheMean},
    {"map_Ns map_refl", MtlForm::Map, kOnlyTheMean, true},
    {"bump map_Bump", MtlForm::Map, "bump maps are not drawn; name a normal map with 'norm'", true},
    {"disp map_disp", MtlForm::Unused, "displacement maps are not drawn"},
    {"Ps aniso map_Ps", MtlForm::Unused, "sheen and anisotropy are not drawn"},
    {"refl decal map_Tr map_Tf", MtlForm::Unused, "maps of this kind are not drawn"},
}};

struct MapOption {
  std::string_view spelling;
  std::size_t numbers;  ///< It takes at most this many, or a word if this is zero.
};

constexpr std::array<MapOption, 14> kMapOptions{{{"-o", 3},
                                                 {"-s", 3},
                                                 {"-t", 3},
                                                 {"-mm", 2},
                                                 {"-bm", 1},
                                                 {"-boost", 1},
                                                 {"-texres", 1},
                                                 {"-clamp", 0},
                                                 {"-blendu", 0},
                                                 {"-blendv", 0},
                                                 {"-cc", 0},
                                                 {"-imfchan", 0},
                                                 {"-type", 0},
                                                 {"-colorspace", 0}}};

/// Takes the option's values, which start at `at`.
void take_option(const MapOption& option, const LineWords& words, std::size_t& at, MtlMap& map) {
  TextureMapping& mapping = map.mapping;
  if (option.numbers == 0 && at < words.size()) {
    const bool is_on = equal_ignoring_case(words[at++], "on");
    mapping.repeats = option.spelling == "-clamp" ? Repeats{!is_on, !is_on} : mapping.repeats;
  }
  std::array<std::optional<double>, 3> numbers;
  for (std::size_t i = 0; i < option.numbers && at < words.size() && parse_number(words[at]); ++i) {
    numbers[i] = parse_number(words[at++]);
  }
  if (option.spelling == "-o") {
    mapping.offset = {numbers[0].value_or(0), numbers[1].value_or(0)};
  } else if (option.spelling == "-s") {
    mapping.scale = {numbers[0].value_or(1), numbers[1].value_or(1)};
  } else if (option.spelling == "-mm") {
    mapping.base = numbers[0].value_or(0);
    mapping.gain = numbers[1].value_or(1);
  } else if (option.spelling == "-bm") {
    map.strength = numbers[0].value_or(1);
  }
}

/// The options may stand on either side of the file's name.
MtlMap map_in(const LineWords& words, const Span& line) {
  MtlMap map;
  std::string_view name;
  for (std::size_t at = 1; at < words.size();) {
    const std::string_view word = words[at++];
    const auto* option =
        std::find_if(kMapOptions.begin(), kMapOptions.end(),
                     [&](const MapOption& known) { return known.spelling == word; });
    if (option != kMapOptions.end()) {
      take_option(*option, words, at, map);
    } else {
      name = {name.empty() ? word.begin() : name.begin(), word.end()};
    }
  }
  const bool is_quoted = name.size() > 2 && name.front() == '"' && name.back() == '"';
  name = is_quoted ? name.substr(1, name.size() - 2) : name;
  const std::size_t start = line.text().rfind(name);
  map.place = start == std::string_view::npos
                  ? line
                  : Span{line.file, line.offset + static_cast<std::uint32_t>(start),
                         static_cast<std::uint32_t>(name.size())};
  map.path = name;
  return map;
}

class MtlLines {
 public:
  MtlLines(bool is_from_blender, Diagnostics& warnings)
      : is_from_blender_(is_from_blender), warnings_(warnings) {}

  void add(std::string_view line, const Span& place) {
    LineWords words = words_of(line);
    words.erase(std::find(words.begin(), words.end(), "#"), words.end());
    if (words.size() == 1 && equal_ignoring_case(words[0], "newmtl")) {
      entries_.push_back({"", place, {}, {}});  // Its lines must not change the material above.
    }
    if (words.size() < 2) {
      return;
    }
    for (const MtlKeywords& kind : kMtlKeywords) {
      for (const std::string_view keyword : words_of(kind.spellings)) {
        if (equal_ignoring_case(keyword, words[0])) {
          return add(kind, keyword, words, place);
        }
      }
    }
  }

  std::vector<MtlEntry> finish() { return std::move(entries_); }

 private:
  void add(const MtlKeywords& kind, std::string_view keyword, LineWords& words, const Span& place) {
    const bool is_zero = words.size() == 2 && parse_number(words[1]) == 0.0;
    const bool is_whole = kind.loss.empty() || (kind.is_blenders && is_from_blender_);
    if (!is_whole && !is_zero && losses_.insert(kind.loss).second) {
      warnings_.warning(place, fmt::format("{}: {}", quote(words[0]), kind.loss));
    }
    if (kind.form == MtlForm::Name) {
      entries_.push_back({{words[1].begin(), words.back().end()}, place, {}, {}});
    } else if (kind.form == MtlForm::Map) {
      if (MtlMap map = map_in(words, place); !map.path.empty()) {
        entries_.back().maps[keyword] = std::move(map);
      }
    } else if (kind.form == MtlForm::Numbers) {
      std::erase(words, "-halo");
      add_numbers(keyword, {words.begin() + 1, words.end()}, place);
    }
  }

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
    numbers.resize(3, numbers[0]);
    entries_.back().values[keyword] = {numbers[0], numbers[1], numbers[2]};
  }

  bool is_from_blender_;
  Diagnostics& warnings_;
  std::vector<MtlEntry> entries_{MtlEntry{}};
  std::set<std::string_view> losses_;
};

}  // namespace

std::optional<Color> MtlEntry::color(std::string_view keyword) const {
  const auto found = values.find(keyword);
  return found != values.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<double> MtlEntry::number(std::string_view keyword) const {
  const std::optional<Color> value = color(keyword);
  return value ? std::optional(value->r) : std::nullopt;
}

const MtlMap* MtlEntry::map(std::string_view keyword) const {
  const auto found = maps.find(keyword);
  return found != maps.end() ? &found->second : nullptr;
}

MtlText read_mtl_text(const SourceFile& file, Diagnostics& warnings) {
  const std::string_view text = file.text();
  const bool is_from_blender = text.find("# Blender") != std::string_view::npos;
  MtlLines lines(is_from_blender, warnings);
  std::string line;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    line += trimmed(with_ascii_punctuation(text.substr(start, end - start)));
    if (line.ends_with('\\') && !line.starts_with('#')) {
      line.back() = ' ';
    } else {
      lines.add(line, {&file, static_cast<std::uint32_t>(start),
                       static_cast<std::uint32_t>(end - start)});
      line.clear();
    }
    start = end + 1;
  }
  return {lines.finish(), is_from_blender};
}

}  // namespace nr
