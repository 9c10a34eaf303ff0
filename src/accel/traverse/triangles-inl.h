// One ray against a block of a mesh's triangles. Highway compiles this file once for each target.
#if defined(NESTRAY_ACCEL_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_ACCEL_TRIANGLES_INL_H
#undef NESTRAY_ACCEL_TRIANGLES_INL_H
#else
#define NESTRAY_ACCEL_TRIANGLES_INL_H
#endif

#include "accel/traverse/boxes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

/// A bit for each of a block's triangles.
struct TriangleHits {
  std::uint8_t maybe;
  std::uint8_t surely;  ///< The others pass too near an edge for floats to tell.
};

/// A block as rays of one depth axis see it. For a packet it stays in registers.
class BlockView {
 public:
  HWY_INLINE BlockView(const TriangleBlock& block, std::uint32_t z_axis) {
    const AcrossNode d;
    for (std::size_t part = 0; part < kParts; ++part) {
      const std::size_t i = part * hn::Lanes(d);
      for (std::size_t corner = 0; corner < 3; ++corner) {
        z_[part][corner] = hn::Load(d, &block.vertices[z_axis][corner][i]);
        x_[part][corner] = hn::Load(d, &block.vertices[kAxisCycle[z_axis + 1]][corner][i]);
        y_[part][corner] = hn::Load(d, &block.vertices[kAxisCycle[z_axis + 2]][corner][i]);
      }
      doubt_[part] = hn::Load(d, &block.doubt[i]);
    }
  }

  /// Which triangles a ray's line passes through. Space is sheared so that the ray is the z axis
  /// (Woop, Benthin and Wald 2013).
  HWY_INLINE TriangleHits triangle_hits_of(const ShearedRay& ray) const {
    const AcrossNode d;
    std::uint64_t maybe = 0;
    std::uint64_t surely = 0;
    for (std::size_t part = 0; part < kParts; ++part) {
      Corners x{};
      Corners y{};
      for (std::size_t i = 0; i < 3; ++i) {
        x[i] =
            hn::MulAdd(z_[part][i], hn::Set(d, ray.shear_x), hn::Set(d, ray.base_x) - x_[part][i]);
        y[i] =
            hn::MulAdd(z_[part][i], hn::Set(d, ray.shear_y), hn::Set(d, ray.base_y) - y_[part][i]);
      }
      const auto u = hn::NegMulAdd(y[1], x[2], x[1] * y[2]);
      const auto v = hn::NegMulAdd(y[2], x[0], x[2] * y[0]);
      const auto w = hn::NegMulAdd(y[0], x[1], x[0] * y[1]);
      const auto inward = hn::Max(hn::Min(hn::Min(u, v), w), hn::Neg(hn::Max(hn::Max(u, v), w)));
      maybe |= bits_of(d, inward >= hn::Neg(doubt_[part])) << part * hn::Lanes(d);
      surely |= bits_of(d, inward > doubt_[part]) << part * hn::Lanes(d);
    }
    return {static_cast<std::uint8_t>(maybe), static_cast<std::uint8_t>(surely)};
  }

 private:
  static constexpr std::size_t kParts = kBvhWidth / hn::MaxLanes(AcrossNode());
  using Corners = std::array<hn::Vec<AcrossNode>, 3>;

  // With no braces std::array's own constructor would run, which cannot take in a NEON vector's.
  std::array<Corners, kParts> x_{};
  std::array<Corners, kParts> y_{};
  std::array<Corners, kParts> z_{};
  std::array<hn::Vec<AcrossNode>, kParts> doubt_{};
};

// A lane's ray, from a packet or from its own walker.
HWY_INLINE Ray ray_of(const RayLanes& rays, std::size_t lane) {
  return rays[lane];
}
HWY_INLINE Ray ray_of(const Ray& ray, std::size_t /*lane*/) {
  return ray;
}

/// Decides in doubles a ray that floats were not sure of, or that grazes the triangle at `t`.
template <class Rays>
HWY_NOINLINE double intersect_precisely(const Aggregate& aggregate, std::uint32_t part,
                                        const Rays& rays, std::size_t lane, double t,
                                        double approach) {
  const Ray ray = ray_of(rays, lane);
  const std::array<Point, 3> vertices = aggregate.mesh->vertices_of(aggregate.triangles[part]);
  if (!(std::abs(t) < kInfinity) || !line_hits_triangle(ray, vertices)) {
    return kMiss;
  }
  return is_grazing(ray, approach) ? within_corners(ray, t, vertices) : t;
}

/// Works out in doubles where a ray crosses the hit triangles of a leaf, and offers them to
/// `hits`. `place` is the mesh's primitive.
template <Goal kGoal, class Rays>
HWY_INLINE void offer_triangles(const Aggregate& aggregate, std::uint32_t leaf,
                                TriangleHits triangle_hits, const Rays& rays, std::size_t lane,
                                const Visit& place, Hits& hits) {
  const Ray ray = ray_of(rays, lane);
  for (const std::size_t slot : SetBits(triangle_hits.maybe)) {
    const auto part = static_cast<std::uint32_t>(leaf * kBvhWidth + slot);
    const Facet& facet = aggregate.facets[part];
    const Normal normal{facet.normal[0], facet.normal[1], facet.normal[2]};
    const double approach = dot(normal, ray.direction);
    const double t_min = hits.packet().t_min[lane];
    double t = (facet.offset - dot(normal, ray.origin)) / approach;
    const bool is_plain = ((triangle_hits.surely >> slot & 1U) != 0) & !is_grazing(ray, approach);
    if (HWY_UNLIKELY(!is_plain) && t >= t_min) {
      t = intersect_precisely(aggregate, part, rays, lane, t, approach);
    }
    const bool is_hit = (t >= t_min) & (t <= hits.limit()[lane]);
    if (kGoal == Goal::Any) {
      hits.mark(static_cast<LaneMask>(is_hit) << lane);
    } else if (is_hit) {
      hits.offer(lane, {t, part}, place);
    }
  }
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
