#include "scene/settings.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

constexpr std::string_view kPatternNames = "grid jittered random sobol";
constexpr std::string_view kIntegratorNames = "whitted path";
constexpr std::string_view kToneMapNames = "none neutral";
constexpr std::string_view kFilterNames = "box tent gaussian";
constexpr std::string_view kEncodingNames = "linear srgb";

// ---- These read a value, and refuse one that is out of range.

template <class Enum, const std::string_view& kNames>
Enum read_choice(const FlagValues& values) {
  const std::vector<std::string_view> names = words_of(kNames);
  return static_cast<Enum>(values.choice({names.begin(), names.end()}));
}

template <int kLowest, Limit kLimit>
int read_limited(const FlagValues& values) {
  if (exceeds(parse_number(values.text()).value_or(0), kLimit)) {
    values.refuse(values.text() + " is past " + limit_text(kLimit));
  }
  return values.whole(kLowest, int_limit(kLimit));
}

bool read_switch(const FlagValues& values) {
  return values.choice({"off", "on"}) == 1;
}

/// Reads a number above 0, which a flag may write as a ratio.
double read_positive(const FlagValues& values) {
  const std::string_view text = values.text();
  const std::size_t slash = text.find('/');
  const double above = parse_number(text.substr(0, slash)).value_or(0);
  const double below =
      slash == std::string_view::npos ? 1 : parse_number(text.substr(slash + 1)).value_or(0);
  if (above <= 0 || below <= 0 || !std::isnormal(above / below)) {
    values.refuse((slash == std::string_view::npos ? "expected a number above 0, not "
                                                   : "expected a ratio such as 30000/1001, not ") +
                  quote(text));
  }
  return above / below;
}

double read_exposure(const FlagValues& values) {
  constexpr double kMostStops = 100;
  if (std::abs(values.number()) > kMostStops) {
    values.refuse(fmt::format("each stop doubles the light; give from -{0} to {0}", kMostStops));
  }
  return values.number();
}

double read_shutter(const FlagValues& values) {
  const std::optional<double> seconds = parse_number(values.text());
  if (seconds && *seconds < 0) {
    values.refuse("the shutter is open for 0 seconds or more, not " + values.text());
  }
  return seconds == 0.0 ? 0 : read_positive(values);
}

PictureSize read_size(const FlagValues& values) {
  return {values.whole(1, limits::kPictureSide, 0), values.whole(1, limits::kPictureSide, 1)};
}

Region read_region(const FlagValues& values) {
  constexpr int kMost = limits::kPictureSide;
  return {values.whole(0, kMost, 0), values.whole(0, kMost, 1), values.whole(1, kMost, 2),
          values.whole(1, kMost, 3)};
}

Lookout read_lookout(const FlagValues& values) {
  const auto three = [&](std::size_t first) {
    return Vector{values.number(first), values.number(first + 1), values.number(first + 2)};
  };
  return {as_point(three(0)), as_point(three(3)), three(6), values.number(9)};
}

Filter read_filter(const FlagValues& values) {
  // These radii give the three filters about the same blur.
  constexpr std::array<double, 3> kUsualRadii{0.5, 1, 0.5};
  const auto kind = read_choice<FilterKind, kFilterNames>(values);
  const double radius =
      values.words().size() > 1 ? values.number(1) : kUsualRadii[static_cast<std::size_t>(kind)];
  if (radius < 1e-6 || radius > limits::kFilterRadius) {
    values.refuse(
        fmt::format("the radius is in pixels, more than 0 and at most {}", limits::kFilterRadius));
  }
  return {kind, radius};
}

// ---- These write a value exactly, so that unlike values have unlike fingerprints.

template <class Value>
std::string setting_text(const Value& value) {
  return fmt::format("{}", value);
}

std::string setting_text(bool is_on) {
  return is_on ? "on" : "off";
}

std::string setting_text(SamplePattern pattern) {
  return std::string(words_of(kPatternNames)[static_cast<std::size_t>(pattern)]);
}

std::string setting_text(IntegratorKind kind) {
  return std::string(words_of(kIntegratorNames)[static_cast<std::size_t>(kind)]);
}

std::string setting_text(ToneMap tone_map) {
  return std::string(words_of(kToneMapNames)[static_cast<std::size_t>(tone_map)]);
}

std::string setting_text(Encoding encoding) {
  return std::string(words_of(kEncodingNames)[static_cast<std::size_t>(encoding)]);
}

std::string setting_text(Filter filter) {
  return filter.kind == FilterKind::FiveTap
             ? "-filter"
             : fmt::format("{}:{}", words_of(kFilterNames)[static_cast<std::size_t>(filter.kind)],
                           filter.radius);
}

std::string setting_text(PictureSize size) {
  return fmt::format("{}x{}", size.width, size.height);
}

std::string setting_text(Region region) {
  return fmt::format("{} {} {} {}", region.x, region.y, region.width, region.height);
}

std::string setting_text(const Lookout& lookout) {
  const auto& [center, target, up, width] = lookout;
  return fmt::format("{} {} {} {} {} {} {} {} {} {}", center.x, center.y, center.z, target.x,
                     target.y, target.z, up.x, up.y, up.z, width);
}

class SettingTable {
 public:
  SettingTable();

  std::vector<Setting> rows;
  Settings defaults;

 private:
  /// Adds the row of a member. `imply` runs after each read, to set what follows from the value.
  template <class Value, class Read>
  void add(Setting row, std::optional<Value> Settings::*member, Read read,
           std::type_identity_t<std::optional<Value>> usual = {},
           void (*imply)(Settings&) = nullptr) {
    row.read = [=](const FlagValues& values, Settings& settings) {
      settings.*member = read(values);
      if (imply != nullptr) {
        imply(settings);
      }
    };
    row.text = [=](const Settings& settings) {
      return settings.*member ? std::optional(setting_text(*(settings.*member))) : std::nullopt;
    };
    row.copy = [=](const Settings& from, Settings& to) { to.*member = from.*member; };
    rows.push_back(std::move(row));
    defaults.*member = usual;
  }

  void add_switch(std::string_view name, std::string_view help,
                  std::optional<bool> Settings::*member, bool usual = false,
                  void (*imply)(Settings&) = nullptr) {
    add({name, Setting::Form::Switch, "on off", help}, member, read_switch, usual, imply);
  }
};

SettingTable::SettingTable() {
  using Form = Setting::Form;
  using S = Settings;
  add({"camera", Form::Word, "NAME", "look through this camera (default: the last)"}, &S::camera,
      [](const FlagValues& values) { return values.text(); });
  add({"size", Form::Numbers, "W H", "in pixels, also as WxH"}, &S::size, read_size,
      PictureSize{800, 800});
  add({"region", Form::Numbers, "X Y W H", "only this rectangle, from the top left"}, &S::region,
      read_region);
  add({"view", Form::Numbers, "X Y Z TX TY TZ UX UY UZ A",
       "look from here at T, with U up, and this angle or size"},
      &S::lookout, read_lookout);
  add({"integrator", Form::Choice, kIntegratorNames,
       "path follows all light, by default with 64 samples and in srgb"},
      &S::integrator, read_choice<IntegratorKind, kIntegratorNames>, IntegratorKind::Whitted);
  add({"samples", Form::Numbers, "N", "rays in each pixel"}, &S::samples,
      read_limited<1, Limit::Samples>, 9);
  add({"sampling", Form::Choice, kPatternNames, "where in a pixel the rays go"}, &S::pattern,
      read_choice<SamplePattern, kPatternNames>, SamplePattern::Grid,
      [](S& s) { s.has_uniform_samples.reset(); });
  add(
      {"seed", Form::Numbers, "N", "another set of random samples"}, &S::seed,
      [](const FlagValues& values) { return values.whole(0, INT32_MAX); }, 0);
  add({"filter", Form::ChoiceAndNumber, kFilterNames, "the pixel filter, and its radius in pixels"},
      &S::filter, read_filter, Filter{});
  add({"bounces", Form::Numbers, "N", "levels of rays after the camera's (default: all that show)"},
      &S::bounces, read_limited<0, Limit::Bounces>);
  add(
      {"weight", Form::Numbers, "W", "drop the rays whose weight is below W"}, &S::least_weight,
      [](const FlagValues& values) { return values.number(); }, 0);
  add_switch("shadows", "cast shadows", &S::shadows, true);
  add_switch("transparentShadows", "tint light by its distance in glass, as the courses do",
             &S::transparent_shadows);
  add_switch("shadeBack", "light back faces, in any edition", &S::lights_back_faces);
  add_switch("specularFix", "multiply highlights by the light's cosine", &S::fades_highlights);
  add({"encoding", Form::Choice, kEncodingNames, "the curve of the picture and its textures"},
      &S::encoding, read_choice<Encoding, kEncodingNames>, Encoding::Linear);
  add({"exposure", Form::Numbers, "STOPS", "double the picture's light this many times"},
      &S::exposure, read_exposure, 0);
  add({"tonemap", Form::Choice, kToneMapNames, "how light beyond white is shown"}, &S::tone_map,
      read_choice<ToneMap, kToneMapNames>, ToneMap::None);
  add_switch("denoise", "remove noise with Open Image Denoise", &S::denoises);
  add_switch("alpha", "make the background transparent", &S::has_alpha);
  add_switch("axes", "draw each named node's frame: x red, y green, z blue", &S::draws_axes);
  add({"shutter", Form::Numbers, "S", "blur what moves in this many seconds, such as 1/48"},
      &S::shutter, read_shutter, 0);
  add({"fps", Form::Numbers, "N", "frames in a second, such as 25 or 30000/1001"}, &S::fps,
      read_positive, kUsualFps);
  add({"duration", Form::Numbers, "S", "the second at which an animation ends (default: at rest)"},
      &S::duration, read_positive);
  add_switch("threefold", "", &S::is_threefold);
  add_switch("uniform", "", &S::has_uniform_samples, false,
             [](S& s) { s.pattern = SamplePattern::Grid; });
  add_switch("gradient", "", &S::draws_gradient);
}

const SettingTable& the_settings() {
  static const SettingTable kTable;
  return kTable;
}

}  // namespace

std::span<const Setting> setting_table() {
  return the_settings().rows;
}

const Settings& default_settings() {
  return the_settings().defaults;
}

const Setting* find_setting(std::string_view name) {
  for (const Setting& setting : setting_table()) {
    if (equal_ignoring_case(setting.name, name)) {
      return &setting;
    }
  }
  return nullptr;
}

std::string Setting::flag() const {
  std::string spelling = "--";
  for (const char letter : name) {
    spelling += to_lower(letter) == letter ? "" : "-";
    spelling += to_lower(letter);
  }
  return spelling;
}

void Settings::override_with(const Settings& stronger) {
  if (stronger.camera) {
    lookout.reset();  // A weaker view would move the chosen camera away.
  }
  for (const Setting& setting : setting_table()) {
    if (setting.text(stronger)) {
      setting.copy(stronger, *this);
      places.erase(setting.name);
    }
  }
  places.insert(stronger.places.begin(), stronger.places.end());
}

Span Settings::place_of(std::string_view name) const {
  const auto found = places.find(name);
  return found != places.end() ? found->second : Span{};
}

void Settings::refuse(std::string_view name, const std::string& predicate) const {
  fail(place_of(name),
       (places.contains(name) ? quote(name) : find_setting(name)->flag()) + " " + predicate);
}

}  // namespace nr
