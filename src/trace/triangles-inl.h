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

/// A bit for each of a block's triangles.
struct Pierced {
  std::uint8_t maybe;
  std::uint8_t surely;  ///< The others pass too near an edge for floats to tell.
};

/// Which triangles a ray's line passes through. Space is sheared so that the ray is the z axis
/// (Woop, Benthin and Wald 2013).
HWY_INLINE Pierced triangles_pierced(const TriangleBlock& block, const ShearedRay& ray) {
  static constexpr std::array<std::uint8_t, 5> kAxes{0, 1, 2, 0, 1};
  const AcrossNode d;
  const auto& zs = block.vertices[ray.z_axis];
  const auto& xs = block.vertices[kAxes[ray.z_axis + 1]];
  const auto& ys = block.vertices[kAxes[ray.z_axis + 2]];
  std::uint64_t maybe = 0;
  std::uint64_t surely = 0;
  for (std::size_t i = 0; i < kBvhWidth; i += hn::Lanes(d)) {
    std::array<hn::Vec<AcrossNode>, 3> x;
    std::array<hn::Vec<AcrossNode>, 3> y;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto z = hn::Load(d, &zs[corner][i]);
      x[corner] = hn::MulAdd(z, hn::Set(d, ray.shear_x),
                             hn::Set(d, ray.base_x) - hn::Load(d, &xs[corner][i]));
      y[corner] = hn::MulAdd(z, hn::Set(d, ray.shear_y),
                             hn::Set(d, ray.base_y) - hn::Load(d, &ys[corner][i]));
    }
    const auto u = hn::NegMulAdd(y[1], x[2], x[1] * y[2]);
    const auto v = hn::NegMulAdd(y[2], x[0], x[2] * y[0]);
    const auto w = hn::NegMulAdd(y[0], x[1], x[0] * y[1]);
    const auto inward = hn::Max(hn::Min(hn::Min(u, v), w), hn::Neg(hn::Max(hn::Max(u, v), w)));
    const auto doubt = hn::Load(d, &block.doubt[i]);
    maybe |= bits_of(d, inward >= hn::Neg(doubt)) << i;
    surely |= bits_of(d, inward > doubt) << i;
  }
  return {static_cast<std::uint8_t>(maybe), static_cast<std::uint8_t>(surely)};
}

/// Works out in doubles where a ray crosses the pierced triangles of a leaf, and offers them to
/// `hits`. `place` is the mesh's item.
template <Goal kGoal>
HWY_INLINE void offer_triangles(const Level& level, std::uint32_t leaf, Pierced pierced,
                                const Ray& ray, std::size_t lane, const Visit& place, Hits& hits) {
  for (const std::size_t slot : SetBits(pierced.maybe)) {
    const auto part = static_cast<std::uint32_t>(leaf * kBvhWidth + slot);
    const Facet& facet = level.facets[part];
    const Normal normal{facet.normal[0], facet.normal[1], facet.normal[2]};
    const double approach = dot(normal, ray.direction);
    double t = (facet.offset - dot(normal, ray.origin)) / approach;
    if (!(t >= hits.packet().t_min[lane] && std::abs(t) < kInfinity)) {
      continue;
    }
    if (HWY_UNLIKELY(is_grazing(ray, approach))) {
      t = within_corners(ray, t, level.mesh->vertices_of(level.triangles[part]));
    }
    const bool is_sure = (pierced.surely >> slot & 1U) != 0;
    if (hits.is_in_range(lane, t) &&
        (HWY_LIKELY(is_sure) || pierces(ray, level.mesh->vertices_of(level.triangles[part])))) {
      kGoal == Goal::Any ? hits.mark(lane_bit(lane)) : hits.offer(lane, {t, part}, place);
    }
  }
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
