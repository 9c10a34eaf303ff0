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

/// Looks along a ray: it shears space so that the ray is the z axis.
struct Projection {
  std::size_t x, y, z;  ///< Which of the frame's axes plays each part.
  float origin_x, origin_y, origin_z;
  float shear_x, shear_y;
};

/// `read(values, axis)` gives the ray's own value from one of the members of `rays`.
template <class Rays, class Read>
HWY_INLINE Projection projection_along(const Rays& rays, Read read) {
  const auto size = [&](std::size_t axis) { return std::abs(read(rays.direction, axis)); };
  const std::size_t wider = size(0) > size(1) ? 0 : 1;
  const std::size_t z = size(wider) > size(2) ? wider : 2;
  const std::size_t x = z == 0 ? 1 : 0;
  const std::size_t y = z == 2 ? 1 : 2;
  const float per_z = read(rays.inverse, z);
  return {x,
          y,
          z,
          read(rays.origin, x),
          read(rays.origin, y),
          read(rays.origin, z),
          read(rays.direction, x) * per_z,
          read(rays.direction, y) * per_z};
}

HWY_INLINE Projection projection_along(const FilterRay& ray) {
  return projection_along(ray, [](const auto& values, std::size_t axis) { return values[axis]; });
}

HWY_INLINE Projection projection_along(const FilterLanes& rays, std::size_t lane) {
  return projection_along(rays,
                          [&](const auto& values, std::size_t axis) { return values[axis][lane]; });
}

/// A bit for each triangle that the ray's line passes through. Watertight (Woop, Benthin and Wald
/// 2013): two triangles that share an edge work out the same two products for it.
HWY_INLINE std::uint64_t triangles_pierced(const TriangleBlock& block, const Projection& view) {
  const AcrossNode d;
  const auto zero = hn::Zero(d);
  std::uint64_t pierced = 0;
  for (std::size_t i = 0; i < kBvhWidth; i += hn::Lanes(d)) {
    std::array<hn::Vec<AcrossNode>, 3> x;
    std::array<hn::Vec<AcrossNode>, 3> y;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto& vertex = block.vertices[corner];
      const auto z = hn::Load(d, &vertex[view.z][i]) - hn::Set(d, view.origin_z);
      x[corner] = hn::NegMulAdd(z, hn::Set(d, view.shear_x),
                                hn::Load(d, &vertex[view.x][i]) - hn::Set(d, view.origin_x));
      y[corner] = hn::NegMulAdd(z, hn::Set(d, view.shear_y),
                                hn::Load(d, &vertex[view.y][i]) - hn::Set(d, view.origin_y));
    }
    const auto u = x[1] * y[2] - y[1] * x[2];
    const auto v = x[2] * y[0] - y[2] * x[0];
    const auto w = x[0] * y[1] - y[0] * x[1];
    const auto inside =
        hn::Or(hn::Min(hn::Min(u, v), w) >= zero, hn::Max(hn::Max(u, v), w) <= zero);
    if (hn::AllFalse(d, inside)) {
      continue;
    }
    // All three are zero for a triangle seen edge on, even one far to the side.
    const auto least =
        hn::Max(hn::Min(hn::Min(x[0], x[1]), x[2]), hn::Min(hn::Min(y[0], y[1]), y[2]));
    const auto most =
        hn::Min(hn::Max(hn::Max(x[0], x[1]), x[2]), hn::Max(hn::Max(y[0], y[1]), y[2]));
    pierced |= bits_of(d, hn::And(inside, hn::And(least <= zero, most >= zero))) << i;
  }
  return pierced;
}

/// Offers each pierced triangle to `hits`. Returns whether any was in the ray's range.
template <Goal kGoal>
HWY_INLINE bool offer_triangles(const TriangleBlock& block, std::uint64_t pierced, const Mesh& mesh,
                                const Ray& ray, std::size_t lane, const Visit& place, Hits& hits) {
  bool is_hit = false;
  for (const std::size_t i : SetBits(pierced)) {
    const std::uint32_t triangle = block.triangles[i];
    const double t = triangle_distance(mesh.vertices_of(triangle), ray, hits.packet().t_min[lane]);
    if (hits.is_in_range(lane, t)) {
      kGoal == Goal::Any ? hits.block(lane_bit(lane)) : hits.offer(lane, {t, triangle}, place);
      is_hit = true;
    }
  }
  return is_hit;
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
