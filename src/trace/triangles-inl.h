// One ray against a block of a mesh's triangles. Highway compiles this file once for each target.
#if defined(NESTRAY_TRACE_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_TRACE_TRIANGLES_INL_H
#undef NESTRAY_TRACE_TRIANGLES_INL_H
#else
#define NESTRAY_TRACE_TRIANGLES_INL_H
#endif

#include "trace/boxes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

/// Which of a frame's axes play x, y and z when looking along a ray.
using Axes = std::array<std::size_t, 3>;

HWY_INLINE Axes axes_with_depth(std::size_t z) {
  return {z == 0 ? 1U : 0U, z == 2 ? 1U : 2U, z};
}

/// Bits for several triangles, or for several rays.
struct Pierced {
  std::uint64_t maybe = 0;
  std::uint64_t surely = 0;  ///< The others pass too near an edge for floats to tell.
};

/// Whether a ray's line passes through a triangle, for several triangles or several rays at once.
/// `corner(i, axis)` and `of_ray(values, axis)` load them. Space is sheared so that the ray is the
/// z axis (Woop, Benthin and Wald 2013).
template <class Tag, class Rays, class Corner, class OfRay>
HWY_INLINE Pierced pierced(Tag d, const Axes& axes, float block_blur, const Rays& rays,
                           OfRay of_ray, Corner corner) {
  const auto blur = hn::Set(d, block_blur);
  const auto shear_x = of_ray(rays.direction, axes[0]) * of_ray(rays.inverse, axes[2]);
  const auto shear_y = of_ray(rays.direction, axes[1]) * of_ray(rays.inverse, axes[2]);
  std::array<hn::Vec<Tag>, 3> x;
  std::array<hn::Vec<Tag>, 3> y;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto z = corner(i, axes[2]) - of_ray(rays.origin, axes[2]);
    x[i] = hn::NegMulAdd(z, shear_x, corner(i, axes[0]) - of_ray(rays.origin, axes[0]));
    y[i] = hn::NegMulAdd(z, shear_y, corner(i, axes[1]) - of_ray(rays.origin, axes[1]));
  }
  const auto u = hn::NegMulAdd(y[1], x[2], x[1] * y[2]);
  const auto v = hn::NegMulAdd(y[2], x[0], x[2] * y[0]);
  const auto w = hn::NegMulAdd(y[0], x[1], x[0] * y[1]);
  const auto inward = hn::Max(hn::Min(hn::Min(u, v), w), hn::Neg(hn::Max(hn::Max(u, v), w)));

  const auto least_x = hn::Min(hn::Min(x[0], x[1]), x[2]);
  const auto least_y = hn::Min(hn::Min(y[0], y[1]), y[2]);
  const auto most_x = hn::Max(hn::Max(x[0], x[1]), x[2]);
  const auto most_y = hn::Max(hn::Max(y[0], y[1]), y[2]);
  const auto aside = hn::Max(hn::Max(least_x, least_y), hn::Neg(hn::Min(most_x, most_y)));
  const auto size = hn::Max(most_x - least_x, most_y - least_y);
  // A bound on the rounding in u, v and w, for a triangle that does not lie aside.
  const auto doubt = hn::Set(d, 4 * block_blur) * (size + hn::Set(d, 2 * block_blur));
  return {bits_of(d, hn::And(inward >= hn::Neg(doubt), aside <= blur)), bits_of(d, inward > doubt)};
}

/// A bit for each of the block's triangles that one ray pierces.
HWY_INLINE Pierced triangles_pierced(const TriangleBlock& block, const FilterRay& ray) {
  const AcrossNode d;
  const Axes axes = axes_with_depth(ray.depth_axis());
  Pierced triangles;
  for (std::size_t i = 0; i < kBvhWidth; i += hn::Lanes(d)) {
    const auto of_ray = [&](const auto& values, std::size_t axis)
                            NESTRAY_LANE_CODE { return hn::Set(d, values[axis]); };
    const auto corner = [&](std::size_t k, std::size_t axis)
                            NESTRAY_LANE_CODE { return hn::Load(d, &block.vertices[k][axis][i]); };
    const Pierced some = pierced(d, axes, block.blur, ray, of_ray, corner);
    triangles = {triangles.maybe | some.maybe << i, triangles.surely | some.surely << i};
  }
  return triangles;
}

/// For each of the block's triangles, those of `lanes` that pierce it. They share a depth axis.
HWY_INLINE std::array<Pierced, kBvhWidth> lanes_piercing(const TriangleBlock& block,
                                                         const FilterLanes& rays,
                                                         std::size_t depth_axis, LaneMask lanes) {
  const AcrossLanes d;
  const Axes axes = axes_with_depth(depth_axis);
  std::array<Pierced, kBvhWidth> piercing{};
  for (std::size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
    if (!has_any(lanes, i, hn::Lanes(d))) {
      continue;
    }
    const auto of_ray = [&](const auto& values, std::size_t axis)
                            NESTRAY_LANE_CODE { return hn::Load(d, &values[axis][i]); };
    for (std::size_t slot = 0; slot < block.count; ++slot) {
      const auto corner = [&](std::size_t k, std::size_t axis) NESTRAY_LANE_CODE {
        return hn::Set(d, block.vertices[k][axis][slot]);
      };
      const Pierced some = pierced(d, axes, block.blur, rays, of_ray, corner);
      piercing[slot].maybe |= (some.maybe << i) & lanes;
      piercing[slot].surely |= some.surely << i;
    }
  }
  return piercing;
}

/// Offers a triangle to `hits`. Returns whether the ray crosses it within its range.
template <Goal kGoal>
HWY_INLINE bool offer_triangle(const TrianglePlane& plane, std::uint32_t triangle, bool is_sure,
                               const Ray& ray, std::size_t lane, const Visit& place, Hits& hits) {
  const double t = plane.distance(ray, hits.packet().t_min[lane]);
  if (!hits.is_in_range(lane, t) || (!is_sure && !plane.is_pierced_by(ray))) {
    return false;
  }
  kGoal == Goal::Any ? hits.mark(lane_bit(lane)) : hits.offer(lane, {t, triangle}, place);
  return true;
}

template <Goal kGoal>
HWY_INLINE void offer_triangles(const TriangleBlock& block, const Mesh& mesh,
                                const FilterRay& filter, const Ray& ray, std::size_t lane,
                                const Visit& place, Hits& hits) {
  const Pierced triangles = triangles_pierced(block, filter);
  for (const std::size_t slot : SetBits(triangles.maybe)) {
    const std::uint32_t triangle = block.triangles[slot];
    offer_triangle<kGoal>(TrianglePlane(mesh.vertices_of(triangle)), triangle,
                          (triangles.surely >> slot & 1U) != 0, ray, lane, place, hits);
  }
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
