// Offering several lanes' hits at once. Highway compiles this file once for each target.
#if defined(NESTRAY_ACCEL_OFFERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_ACCEL_OFFERS_INL_H
#undef NESTRAY_ACCEL_OFFERS_INL_H
#else
#define NESTRAY_ACCEL_OFFERS_INL_H
#endif

#include "accel/traverse/filter_lanes-inl.h"
#include "accel/traverse/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

/// What `Hits::offer` does, with the same digits, for those of `lanes` that lie in the vector that
/// starts at `i`. Returns the ones that tie with their best so far, and leaves them alone.
template <Goal kGoal>
HWY_INLINE LaneMask offer_vector(Doubles t, std::size_t i, LaneMask lanes, const Visit& place,
                                 std::uint32_t part, Hits& hits) {
  const AcrossDoubles d;
  const RayPacket& packet = hits.packet();
  const auto in_range =
      hn::And(t >= hn::Load(d, &packet.t_min[i]), t <= hn::Load(d, &hits.limit()[i]));
  if constexpr (kGoal == Goal::Any) {
    hits.mark(bits_of(d, in_range) << i & lanes);
    return 0;
  }
  const hn::RebindToUnsigned<AcrossDoubles> words;
  BestHits& best = hits.best();
  const auto is_offered = hn::And(
      in_range,
      hn::RebindMask(d, hn::TestBit(hn::Set(words, lanes), hn::Load(words, &kLaneBits[i]))));
  const Doubles tie_width =
      hn::Set(d, kTieShare) * (hn::Load(d, &best.origin_size[i]) + hn::Abs(t));
  const auto is_taken = hn::And(is_offered, t < hn::Load(d, &best.t[i]) - tie_width);
  const auto take = [&](auto tag, auto value, auto* to) NESTRAY_LANE_CODE {
    hn::Store(hn::IfThenElse(hn::RebindMask(tag, is_taken), value, hn::Load(tag, to)), tag, to);
  };
  take(d, t, &best.t[i]);
  take(d, hn::Min(t + tie_width, hn::Load(d, &packet.t_max[i])), &best.limit[i]);
  take(words, hn::Set(words, address_of(place.primitive)), &best.primitive[i]);
  take(words, hn::Set(words, outer_and_part(place.outer, part)), &best.outer_and_part[i]);
  hits.mark(bits_of(d, is_taken) << i);
  return bits_of(d, hn::AndNot(is_taken, is_offered)) << i;
}

/// What `offer_triangles` does for one triangle that `lanes` surely hit. Returns those that need
/// its care after all: they graze the triangle, or tie.
template <Goal kGoal>
HWY_INLINE LaneMask offer_facet(const Facet& facet, std::uint32_t part, const RayLanes& rays,
                                LaneMask lanes, const Visit& place, Hits& hits) {
  const AcrossDoubles d;
  const auto along_normal = [&](const std::array<PerLane<double>, 3>& values, std::size_t i)
                                NESTRAY_LANE_CODE {
                                  return hn::Set(d, facet.normal[0]) * hn::Load(d, &values[0][i]) +
                                         hn::Set(d, facet.normal[1]) * hn::Load(d, &values[1][i]) +
                                         hn::Set(d, facet.normal[2]) * hn::Load(d, &values[2][i]);
                                };
  LaneMask doubtful = 0;
  for (LaneMask left = lanes; left != 0;) {
    const std::size_t i = *SetBits(left) / hn::Lanes(d) * hn::Lanes(d);
    left &= ~run_at(i, hn::Lanes(d));
    const auto speed = [&](std::size_t axis) NESTRAY_LANE_CODE {
      return hn::Abs(hn::Load(d, &rays.direction.parts[axis][i]));
    };
    const Doubles approach = along_normal(rays.direction.parts, i);
    const Doubles t = (hn::Set(d, facet.offset) - along_normal(rays.origin.parts, i)) / approach;
    const LaneMask grazing =
        bits_of(d, hn::Abs(approach) <=
                       hn::Set(d, kGrazing) * hn::Max(hn::Max(speed(0), speed(1)), speed(2)))
        << i;
    doubtful |= grazing | offer_vector<kGoal>(t, i, lanes & ~grazing, place, part, hits);
  }
  return doubtful & lanes;
}

/// Those of `lanes` whose byte has this bit.
HWY_INLINE LaneMask lanes_with_bit(const PerLane<std::uint8_t>& bytes, std::size_t bit,
                                   LaneMask lanes) {
  const hn::CappedTag<std::uint8_t, 32> d;
  LaneMask having = 0;
  for (std::size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
    having |= bits_of(d, hn::TestBit(hn::Load(d, &bytes[i]),
                                     hn::Set(d, static_cast<std::uint8_t>(1U << bit))))
              << i;
  }
  return having & lanes;
}

struct TriangleHitLanes {
  PerLane<std::uint8_t> maybe{};
  PerLane<std::uint8_t> surely{};
};

/// Offers a leaf's hits one triangle at a time, which pays when several lanes hit each of `slots`.
template <Goal kGoal>
HWY_INLINE void offer_by_triangle(const PacketFrame& frame, std::uint32_t leaf,
                                  const TriangleHitLanes& triangle_hits, std::uint8_t slots,
                                  LaneMask lanes, Hits& hits) {
  const Aggregate& aggregate = *frame.aggregate;
  const RayLanes& rays = *frame.rays;
  const Visit place = frame.place;
  for (const std::size_t slot : SetBits(slots)) {
    const auto part = static_cast<std::uint32_t>(leaf * kBvhWidth + slot);
    const LaneMask hitting = lanes_with_bit(triangle_hits.maybe, slot, lanes);
    const LaneMask sure = lanes_with_bit(triangle_hits.surely, slot, hitting);
    const LaneMask doubtful =
        offer_facet<kGoal>(aggregate.facets[part], part, rays, sure, place, hits);
    for (const std::size_t lane : SetBits(doubtful | (hitting & ~sure))) {
      offer_triangles<kGoal>(aggregate, leaf,
                             {static_cast<std::uint8_t>(1U << slot), triangle_hits.surely[lane]},
                             rays, lane, place, hits);
    }
  }
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
