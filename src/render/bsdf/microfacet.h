// The GGX distribution (Walter et al. 2007) with height-correlated masking (Heitz 2014), and
// Fresnel's equations. Vectors are of unit length, in a frame whose z is the normal, and `out`,
// which points to the viewer, has z > 0. `alpha` is the roughness squared.
#pragma once

#include <optional>

#include "render/warp.h"

namespace nr {

/// Returns the share that a dielectric reflects. `eta` is the index beyond it over the index
/// before.
inline double fresnel(double cosine, double eta) {
  const double squared = eta * eta - 1 + cosine * cosine;
  if (squared <= 0) {
    return 1;
  }
  const double beyond = std::sqrt(squared);
  const double across = (cosine - beyond) / (cosine + beyond);
  const double along = (eta * eta * cosine - beyond) / (eta * eta * cosine + beyond);
  return 0.5 * (across * across + along * along);
}

/// Returns the share that a metal reflects, from what it reflects head on (Schlick 1994).
inline Color schlick(double cosine, Color head_on) {
  const double rest = 1 - cosine;
  return mix(head_on, grey(1), rest * rest * rest * rest * rest);
}

struct Ggx {
  double alpha;

  /// Draws a facet's normal from those that `out` sees (Dupuy and Benyoub 2023).
  Vector visible_normal(Vector out, Uv u) const {
    const Vector stretched = unit(Vector{alpha * out.x, alpha * out.y, out.z});
    const Vector half = stretched + direction_in_cap(u, 1 + stretched.z);
    return unit(Vector{alpha * half.x, alpha * half.y, half.z});
  }

  double visible_normal_pdf(Vector out, Vector facet) const {
    const double spread =
        (facet.x * facet.x + facet.y * facet.y) / (alpha * alpha) + facet.z * facet.z;
    return std::max(dot(out, facet), 0.0) /
           (out.z * (1 + lambda(out)) * kPi * alpha * alpha * spread * spread);
  }

  /// Returns the share of the facets that `out` sees which `in` sees too.
  double unshadowed(Vector out, Vector in) const {
    const double seen = 1 + lambda(out);
    return seen / (seen + lambda(in));
  }

  double lambda(Vector v) const {
    return 0.5 * (std::sqrt(1 + alpha * alpha * (v.x * v.x + v.y * v.y) / (v.z * v.z)) - 1);
  }
};

/// The shares of the light that leave rough facets after one scattering.
struct FacetAlbedo {
  double reflected = 0;
  double transmitted = 0;
};

/// `facet_albedo` knows an eta from the inverse of this up to it.
constexpr double kMostRoughEta = 7.38;

/// With no `eta` the facets reflect all light. The lobes divide by these, or pass on what is left,
/// and so keep their energy (Turquin 2019). Any thread may call this.
FacetAlbedo facet_albedo(double cosine, double roughness, std::optional<double> eta);

}  // namespace nr
