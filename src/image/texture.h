#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "image/picture.h"

namespace nr {

/// Texture coordinates run from (0, 0) at the bottom left to (1, 1) at the top right.
struct Uv {
  double u = 0;
  double v = 0;

  bool operator==(const Uv&) const = default;
};

/// Says for each axis whether the picture repeats past its edges, or is clamped.
struct Repeats {
  bool u = true;
  bool v = true;

  bool operator==(const Repeats&) const = default;
};

/// A texture is a mipmap (Williams 1983), so it can be averaged over any area in constant time.
class Texture {
 public:
  /// `encoding` is that of the picture's values, unless they are always linear.
  Texture(const Picture& picture, Encoding encoding);

  /// Averages over the parallelogram around `center` whose sides are the two steps, by several
  /// trilinear samples along its longer side (McCormack et al. 1999).
  Color mean(Uv center, Uv step_a, Uv step_b, Repeats repeats = {}) const;
  /// Says whether any texel is less than opaque. `mean` weighs colours by their alpha.
  bool has_alpha() const { return has_alpha_; }
  double alpha(Uv place, Repeats repeats) const {
    return levels_[0].bilinear(place, repeats).alpha;
  }

  int width() const { return levels_.front().width; }
  int height() const { return levels_.front().height; }
  /// Rows count from the top.
  Color texel(int x, int y) const { return levels_.front().at(x, y); }

 private:
  /// A texel's colour is multiplied by its alpha, so that clear texels stain no neighbours.
  struct Premultiplied {
    Color color;
    double alpha = 0;

    void add(double weight, const Premultiplied& other) {
      color += weight * other.color;
      alpha += weight * other.alpha;
    }
    Color straight() const { return (1 / alpha) * color; }
  };

  struct Level {
    int width;
    int height;
    std::vector<std::array<float, 4>> texels;

    Color at(int x, int y) const;
    Premultiplied premultiplied(int x, int y) const;
    void add(Color color, double alpha);
    Premultiplied bilinear(Uv place, Repeats repeats) const;
    Level halved() const;
  };

  Premultiplied trilinear(Uv place, double width_in_texels, Repeats repeats) const;

  bool has_alpha_ = false;
  std::vector<Level> levels_;  ///< They run from the whole picture down to one texel.
};

/// Looks up a texture as the courses do: bilinearly between the texel at (u W, (1 - v) H) and its
/// right and lower neighbours, with no half-texel shift, and clamped at the edges. `texel(x, y)`
/// counts rows from the top.
template <class Texel>
Color raw_lookup(double u, double v, int width, int height, Texel texel) {
  const auto within = [](double position, int size) {
    return position > 0 ? std::min(position, size - 1.0) : 0;  // NaN gives 0.
  };
  const double x = within(u * width, width);
  const double y = within((1 - v) * height, height);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto along_row = [&](int row) {
    return mix(texel(left, row), texel(std::min(left + 1, width - 1), row), x - left);
  };
  return mix(along_row(top), along_row(std::min(top + 1, height - 1)), y - top);
}

}  // namespace nr
