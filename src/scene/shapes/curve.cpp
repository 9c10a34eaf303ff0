#include "scene/shapes/curve.h"

#include <algorithm>
#include <cmath>

#include "math/angle.h"

namespace nr {
namespace {

constexpr double kMostTurn = 360.0 / kSegmentsAround;  ///< Degrees.
constexpr int kFewestHalvings = 2;
constexpr int kMostHalvings = 8;

Point between(Point a, Point b, double share) {
  return a + share * (b - a);
}

/// De Casteljau's construction. Where the curve stands still, the tangent is that just beside it.
CurveSample sample_at(const CubicPiece& piece, double t) {
  const auto ends_of_tangent = [&](double at) {
    const Point middle = between(piece[1], piece[2], at);
    return std::array{between(between(piece[0], piece[1], at), middle, at),
                      between(middle, between(piece[2], piece[3], at), at)};
  };
  const std::array<Point, 2> ends = ends_of_tangent(t);
  const std::array<Point, 2> moving =
      ends[0] != ends[1] ? ends : ends_of_tangent(t + (t < 0.5 ? 1e-4 : -1e-4));
  return {t == 1 ? piece[3] : between(ends[0], ends[1], t), unit(moving[1] - moving[0])};
}

/// Adds the samples after `from`, up to `to`. It recurses at most kMostHalvings deep.
void add_samples(const CubicPiece& piece, double from, double to, int halvings,
                 std::vector<CurveSample>& samples) {
  const double middle = (from + to) / 2;
  const CurveSample end = sample_at(piece, to);
  const Vector midway = sample_at(piece, middle).tangent;
  const bool is_straight = std::min(dot(samples.back().tangent, midway), dot(midway, end.tangent)) >
                           std::cos(radians(kMostTurn / 2));
  if (halvings < kMostHalvings && (halvings < kFewestHalvings || !is_straight)) {
    add_samples(piece, from, middle, halvings + 1, samples);
    add_samples(piece, middle, to, halvings + 1, samples);
  } else if (is_finite(end.tangent)) {
    samples.push_back(end);
  }
}

/// Positive if the vector (tangent.y, -tangent.x) points out of the solid.
double signed_volume(const std::vector<CurveSample>& profile) {
  double volume = 0;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const double x = (profile[i].point.x + profile[i - 1].point.x) / 2;
    const Vector step = profile[i].point - profile[i - 1].point;
    volume += std::copysign(x * x + step.x * step.x / 12, x) * step.y;
  }
  return volume;
}

/// `start` is the angle at which u is 0, in degrees.
void add_ring(const CurveSample& sample, double side, double start, double v, Mesh& mesh) {
  for (std::uint32_t i = 0; i <= kSegmentsAround; ++i) {
    const double u = static_cast<double>(i) / kSegmentsAround;
    const SineCosine turn = sine_cosine(start + 360 * u);
    const auto turned = [&](double x, double y) {
      return Vector{x * turn.cosine, y, -x * turn.sine};
    };
    mesh.positions.push_back(as_point(turned(sample.point.x, sample.point.y)));
    mesh.normals.push_back(as_normal(side * turned(sample.tangent.y, -sample.tangent.x)));
    mesh.uvs.push_back({u, v});
    mesh.bounds.include(mesh.positions.back());
  }
}

void add_facet(Mesh::Corners corners, Mesh& mesh) {
  const auto at = [&](std::size_t corner) { return mesh.positions[corners[corner]]; };
  const double facing = dot(cross(at(1) - at(0), at(2) - at(0)), mesh.normals[corners[0]]);
  if (facing < 0) {
    std::swap(corners[1], corners[2]);
  }
  if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) {
    mesh.triangles.push_back(corners);
  }
}

}  // namespace

CubicCurve bezier_curve(std::span<const Point> controls) {
  CubicCurve curve;
  for (std::size_t i = 0; i + 3 < controls.size(); i += 3) {
    curve.push_back({controls[i], controls[i + 1], controls[i + 2], controls[i + 3]});
  }
  return curve;
}

// Böhm's conversion: the inner points trisect a leg, and a joint lies midway between two of those.
CubicCurve bspline_curve(std::span<const Point> controls) {
  const auto near = [&](std::size_t i, std::size_t other) {
    return between(controls[i], controls[other], 1.0 / 3);
  };
  const auto joint = [&](std::size_t i) { return between(near(i, i - 1), near(i, i + 1), 0.5); };
  CubicCurve curve;
  for (std::size_t i = 1; i + 2 < controls.size(); ++i) {
    curve.push_back({joint(i), near(i, i + 1), near(i + 1, i), joint(i + 1)});
  }
  return curve;
}

std::vector<CurveSample> samples_along(const CubicCurve& curve) {
  std::vector<CurveSample> samples;
  for (const CubicPiece& piece : curve) {
    const CurveSample start = sample_at(piece, 0);
    if (!is_finite(start.tangent)) {
      continue;
    }
    if (samples.empty() ||
        dot(samples.back().tangent, start.tangent) < std::cos(radians(kMostTurn))) {
      samples.push_back(start);
    }
    add_samples(piece, 0, 1, 0, samples);
  }
  return samples;
}

std::vector<CurveSample> polyline_samples(std::span<const Point> corners) {
  std::vector<CurveSample> samples;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (const Vector tangent = unit(corners[i] - corners[i - 1]); is_finite(tangent)) {
      samples.insert(samples.end(), {{corners[i - 1], tangent}, {corners[i], tangent}});
    }
  }
  return samples;
}

Group tube_along(const std::vector<CurveSample>& samples, double radius, SceneBuilder& builder,
                 const Span& span) {
  Group tube{GroupKind::Curve, false, {}, {}};
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const Capsule link{samples[i - 1].point, samples[i].point, radius};
    if (is_finite(unit(link.top - link.base))) {
      tube.children.push_back({builder.add(Shape(link), {.span = span}), nullptr});
    }
  }
  return tube;
}

Mesh revolved(const std::vector<CurveSample>& profile) {
  std::vector<double> distances{0};
  for (std::size_t i = 1; i < profile.size(); ++i) {
    distances.push_back(distances.back() + length(profile[i].point - profile[i - 1].point));
  }
  const double side = signed_volume(profile) < 0 ? -1 : 1;
  // u starts at the back, as a sphere's does.
  const bool is_on_the_left = !profile.empty() && profile[profile.size() / 2].point.x < 0;
  Mesh mesh;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    add_ring(profile[i], side, is_on_the_left ? 270 : 90, distances[i] / distances.back(), mesh);
  }
  constexpr std::uint32_t kRing = kSegmentsAround + 1;
  for (std::uint32_t at = 0; at + kRing < mesh.positions.size(); ++at) {
    if (at % kRing != kSegmentsAround) {
      add_facet({at, at + 1, at + kRing + 1}, mesh);
      add_facet({at, at + kRing + 1, at + kRing}, mesh);
    }
  }
  mesh.normal_corners = mesh.uv_corners = mesh.triangles;
  return mesh;
}

}  // namespace nr
