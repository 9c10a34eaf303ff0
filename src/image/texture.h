#pragma once

#include <array>
#include <vector>

#include "image/picture.h"

namespace nr {

/// Texture coordinates run from (0, 0) at the bottom left to (1, 1) at the top right.
struct Uv {
  double u = 0;
  double v = 0;
};

/// Says for each axis whether the picture repeats past its edges, or is clamped.
struct Repeats {
  bool u = true;
  bool v = true;
};

/// A texture is a mipmap (Williams 1983), so it can be averaged over any area in constant time.
class Texture {
 public:
  /// `encoding` is that of the picture's values.
  Texture(const Picture& picture, Encoding encoding);

  /// Averages over the parallelogram around `center` whose sides are the two steps, by several
  /// trilinear samples along its longer side (McCormack et al. 1999).
  Color mean(Uv center, Uv step_a, Uv step_b, Repeats repeats = {}) const;
  /// Says whether any texel is less than opaque. `mean` weighs colours by their alpha.
  bool has_alpha() const { return has_alpha_; }
  double alpha(Uv place, Repeats repeats) const {
    return levels_[0].bilinear(place, repeats).alpha;
  }

  /// Looks up a place as the courses do, by `raw_lookup`.
  Color raw(Uv place) const;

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

}  // namespace nr
