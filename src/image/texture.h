#pragma once

#include <array>
#include <vector>

#include "image/picture.h"

namespace nr {

/// A place on a texture, or a step across it. (0, 0) is the picture's bottom left corner and
/// (1, 1) its top right.
struct Uv {
  double u = 0;
  double v = 0;

  bool operator==(const Uv&) const = default;
};

/// Whether the picture goes on past its edges along each axis, or its last texels do.
struct Repeats {
  bool u = true;
  bool v = true;

  bool operator==(const Repeats&) const = default;
};

/// A picture with ever smaller copies of itself (Williams 1983), so that it can be averaged over
/// any area in constant time.
class Texture {
 public:
  /// `encoding` is that of the picture's values.
  Texture(const Picture& picture, Encoding encoding);

  /// The mean over the parallelogram around `center` whose sides are the two steps: several
  /// trilinear samples along its longer side (McCormack et al. 1999).
  Color mean(Uv center, Uv step_a, Uv step_b, Repeats repeats = {}) const;
  /// Whether any texel is less than opaque. `mean` weighs colours by their alpha.
  bool has_alpha() const { return has_alpha_; }
  double alpha(Uv place, Repeats repeats) const {
    return levels_[0].bilinear(place, repeats).alpha;
  }

  /// As the courses look it up: see `raw_lookup`.
  Color raw(Uv place) const;

  int width() const { return levels_.front().width; }
  int height() const { return levels_.front().height; }
  /// Rows count from the top.
  Color texel(int x, int y) const { return levels_.front().at(x, y); }

 private:
  /// A colour that is multiplied by its alpha, so that clear texels stain no neighbours.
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
  std::vector<Level> levels_;  ///< From the whole picture down to one texel.
};

}  // namespace nr
