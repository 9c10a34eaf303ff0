// The light of a caustic comes only by the few rays that happen to hit glass or a mirror, so it is
// noisy. Rough surfaces therefore aim further rays at the balls around such shapes, as photons are
// aimed by Jensen's projection maps (1996). A room with a glass ball then reaches the same error
// in two thirds of the time.
#pragma once

#include <vector>

#include "render/view.h"
#include "render/warp.h"

namespace nr {

/// One for each thread. Any choice of balls gives the same mean.
class CausticCasters {
 public:
  CausticCasters() = default;
  explicit CausticCasters(const View& view);

  std::size_t size() const { return balls_.size(); }
  bool empty() const { return balls_.empty(); }

  /// Sets the point that the next calls are about. Rays leave it on the side of the unit `facing`,
  /// and a brighter path gets more of them.
  void look_from(Point point, Vector facing, double brightness);

  /// Calls `use(direction)` for at most one unit vector toward each ball.
  template <class Use>
  void sample(Uv u, Use use) const {
    for (const Ball& ball : balls_) {
      u.u += ball.chance;
      if (u.u >= 1) {
        u.u -= 1;
        const Vector direction =
            Basis(ball.toward).to_outer(direction_in_cap({u.u / ball.chance, u.v}, ball.depth));
        if (dot(direction, facing_) > 0) {
          use(direction);
        }
      }
    }
  }

  /// Returns the balance heuristic's weight for a BSDF's sample of the density `pdf`. An aimed ray
  /// takes the same, if its value too is divided by `pdf`.
  double weight_of(Vector direction, double pdf) const;

 private:
  struct Ball {
    Sphere sphere;
    // The rest is as seen from the latest point.
    Vector toward = {};
    double depth = 0;    ///< This is 1 less the cosine of the cone that it fills.
    double chance = 0;   ///< A ray is aimed at it this often.
    double density = 0;  ///< This is that chance over the cone's solid angle.
  };

  std::vector<Ball> balls_;
  Vector facing_;
};

}  // namespace nr
