// Cubic curves and polylines, and the surfaces that they sweep out.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/builder.h"

namespace nr {

/// The four control points of one cubic Bezier piece.
using CubicPiece = std::array<Point, 4>;
using CubicCurve = std::vector<CubicPiece>;

/// There are 3n + 1 controls, n being at least 1.
CubicCurve bezier_curve(std::span<const Point> controls);
/// Uniform, cubic and unclamped. There are at least 4 controls.
CubicCurve bspline_curve(std::span<const Point> controls);

struct CurveSample {
  Point point;
  Vector tangent;  ///< A unit vector.
};

/// From end to end, so closely that the tangent turns by little from one to the next. At a corner
/// there are two in one place. Empty for a curve that stays in one point.
std::vector<CurveSample> samples_along(const CubicCurve& curve);
/// Returns the two ends of each straight piece that has a length.
std::vector<CurveSample> polyline_samples(std::span<const Point> corners);

/// Returns a capsule from each sample to the next. `span` is where the curve was written.
Group tube_along(const std::vector<CurveSample>& samples, double radius, SceneBuilder& builder,
                 const Span& span);

/// With this many, a chord strays from a circle by less than 1/10,000 of its radius.
constexpr std::uint32_t kSegmentsAround = 240;

/// The profile, which lies in the xy plane, turned about the y axis. Its normals point out of the
/// solid between it and the axis, whichever way it runs. u goes around, and v along the profile.
Mesh revolved(const std::vector<CurveSample>& profile);

}  // namespace nr
