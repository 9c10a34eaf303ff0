// The settings of a picture, and the one table that describes them. A row of the table gives a
// field of the `Settings` block, a flag, its help, its default and its line in a part file's
// fingerprint. To add a setting, add a member here and a row in settings.cpp, and then use it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "base/diagnostic.h"
#include "base/system/flag_parser.h"
#include "image/color.h"
#include "scene/camera.h"

namespace nr {

enum class IntegratorKind { Whitted, Path };

enum class SamplePattern { Grid, Jittered, Random, Sobol };

enum class FilterKind {
  Box,
  Tent,
  Gaussian,
  FiveTap,  ///< The courses' -filter, over threefold samples. It has no radius.
};

struct Filter {
  FilterKind kind = FilterKind::Box;
  double radius = 0.5;  ///< In pixels. For a Gaussian it is the sigma.
};

/// A rectangle of pixels, measured from the picture's top left.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(int at_x, int at_y) const {
    return at_x >= x && at_x < right() && at_y >= y && at_y < bottom();
  }
  bool operator==(const Region&) const = default;
};

constexpr double kUsualFps = 24;

/// One layer of settings, such as the flags or a scene's block. An empty member leaves the choice
/// to a weaker layer.
struct Settings {
  std::optional<std::string> camera;
  std::optional<Lookout> lookout;
  std::optional<PictureSize> size;
  std::optional<Region> region;  ///< A region of no pixels stands for the whole picture.
  std::optional<IntegratorKind> integrator;
  std::optional<int> samples;
  std::optional<SamplePattern> pattern;
  std::optional<int> seed;
  std::optional<Filter> filter;
  std::optional<int> bounces;
  std::optional<double> least_weight;
  std::optional<bool> shadows;
  std::optional<bool> transparent_shadows;
  std::optional<bool> lights_back_faces;
  std::optional<bool> fades_highlights;
  std::optional<Encoding> encoding;
  std::optional<double> exposure;  ///< In stops.
  std::optional<ToneMap> tone_map;
  std::optional<bool> denoises;
  std::optional<bool> has_alpha;
  std::optional<bool> draws_axes;
  std::optional<double> shutter;  ///< It stays open for this many seconds.
  std::optional<double> fps;
  std::optional<double> duration;           ///< In seconds.
  std::optional<bool> is_threefold;         ///< The courses' -jitter and -filter set this.
  std::optional<bool> has_uniform_samples;  ///< The courses disagree on what "uniform" means.
  std::optional<bool> draws_gradient;       ///< The courses' -uv sets this.

  /// Where each setting stands in the scene's text, by its name. A flag has no entry.
  std::map<std::string_view, Span> places;

  /// Takes every setting that the stronger layer gives.
  void override_with(const Settings& stronger);
  Span place_of(std::string_view name) const;
  /// Fails at the setting's field, or else names its flag. `predicate` ends the sentence.
  [[noreturn]] void refuse(std::string_view name, const std::string& predicate) const;
};

/// One row of the table.
struct Setting {
  enum class Form { Switch, Numbers, Word, Choice, ChoiceAndNumber };

  std::string_view name;  ///< The field's spelling, such as "transparentShadows".
  Form form;
  /// The names of the values, as in "W H", or else the choices, with spaces between them.
  std::string_view values;
  /// A row with no help serves a course's command line alone: it has a hidden flag, and no field.
  std::string_view help;
  /// Checks the values and stores them. A switch's value is "on" or "off".
  std::function<void(const FlagValues&, Settings&)> read = {};
  /// Returns the value in the words of its flag, or nothing if the layer does not give it.
  std::function<std::optional<std::string>(const Settings&)> text = {};
  std::function<void(const Settings& from, Settings& to)> copy = {};

  /// Returns the flag's spelling, such as "--transparent-shadows".
  std::string flag() const;
};

std::span<const Setting> setting_table();
/// Returns the row of this name in any letter case, or null.
const Setting* find_setting(std::string_view name);
/// Returns the weakest layer. It leaves empty only the settings that have no fixed default.
const Settings& default_settings();

inline Encoding encoding_of(const Settings& settings) {
  return settings.encoding.value_or(settings.integrator == IntegratorKind::Path ? Encoding::Srgb
                                                                                : Encoding::Linear);
}

}  // namespace nr
