// What filter_ray.h does for one ray, for a packet. Highway compiles this file once for each
// target.
#if defined(NESTRAY_ACCEL_FILTER_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_ACCEL_FILTER_LANES_INL_H
#undef NESTRAY_ACCEL_FILTER_LANES_INL_H
#else
#define NESTRAY_ACCEL_FILTER_LANES_INL_H
#endif

#include "accel/traverse/boxes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

using Doubles = hn::Vec<AcrossDoubles>;
using Floats = hn::Vec<AcrossLanes>;
using AsFloats = hn::Rebind<float, AcrossDoubles>;

/// Calls `work(first)` for each group of `step` lanes in the runs that hold any of `lanes`.
template <class Work>
HWY_INLINE void for_vectors_of(LaneMask lanes, std::size_t step, Work work) {
  while (lanes != 0) {
    const std::size_t first = *SetBits(lanes) / kRun * kRun;
    lanes &= ~run_at(first, kRun);
    for (std::size_t i = 0; i < kRun; i += step) {
      work(first + i);
    }
  }
}

HWY_INLINE hn::Vec<AsFloats> narrowed(Doubles u, double coordinate_size) {
  const AcrossDoubles d;
  return hn::DemoteTo(
      AsFloats(), hn::Min(hn::Max(u, hn::Set(d, -coordinate_size)), hn::Set(d, coordinate_size)));
}

HWY_INLINE hn::Vec<AsFloats> far_end(Doubles u, double coordinate_size) {
  const AsFloats f;
  const auto near_enough = narrowed(u, coordinate_size);
  return hn::MulAdd(hn::Set(f, kSlotShare), hn::Abs(near_enough), near_enough) +
         hn::Set(f, kSlotFloor);
}

/// Ends the lanes at `limit`.
HWY_INLINE void end_lanes(LaneMask lanes, const PerLane<double>& limit, double coordinate_size,
                          FilterLanes& filter) {
  const AcrossDoubles d;
  for_vectors_of(lanes, hn::Lanes(d), [&](std::size_t i) NESTRAY_LANE_CODE {
    const Doubles u = hn::MulSub(hn::Load(d, &limit[i]), hn::Load(d, &filter.rate[i]),
                                 hn::Load(d, &filter.start[i]));
    hn::Store(far_end(u, coordinate_size), AsFloats(), &filter.far[i]);
  });
}

/// The part that needs doubles, for the lanes from `i` on.
HWY_INLINE void slide_origins(const BvhFrame& frame, const RayLanes& rays,
                              const PerLane<double>& t_min, std::size_t i, FilterLanes& filter) {
  const AcrossDoubles d;
  const AsFloats f;
  std::array<Doubles, 3> direction{};
  std::array<Doubles, 3> origin{};
  Doubles speed = hn::Zero(d);
  Doubles start = hn::Zero(d);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    direction[axis] = hn::Load(d, &rays.direction.parts[axis][i]);
    origin[axis] = hn::Set(d, frame.scale) *
                   (hn::Load(d, &rays.origin.parts[axis][i]) - hn::Set(d, frame.anchor[axis]));
    speed = speed + hn::Abs(direction[axis]);
    start = start - hn::Xor(origin[axis], hn::And(direction[axis], hn::SignBit(d)));
  }
  const Doubles per_speed = hn::Set(d, 1) / speed;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Doubles step = per_speed * direction[axis];
    hn::Store(hn::DemoteTo(f, step), f, &filter.direction[axis][i]);
    hn::Store(hn::DemoteTo(f, hn::MulAdd(start, step, origin[axis])), f, &filter.origin[axis][i]);
  }
  const Doubles rate = hn::Set(d, frame.scale) * speed;
  hn::Store(rate, d, &filter.rate[i]);
  hn::Store(start, d, &filter.start[i]);
  hn::Store(narrowed(hn::MulSub(hn::Load(d, &t_min[i]), rate, start), frame.farthest), f,
            &filter.near[i]);
}

/// The part in floats. Returns a bit for each lane that enters the box around the whole tree.
HWY_INLINE LaneMask invert_directions(const std::array<float, 6>& planes, std::size_t i,
                                      FilterLanes& filter) {
  const AcrossLanes d;
  Floats near = hn::Load(d, &filter.near[i]);
  Floats far = hn::Load(d, &filter.far[i]);
  Floats distance = hn::Zero(d);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Floats direction = hn::Load(d, &filter.direction[axis][i]);
    const Floats origin = hn::Load(d, &filter.origin[axis][i]);
    const Floats inverse =
        hn::Set(d, 1) /
        hn::CopySignToAbs(hn::Max(hn::Abs(direction), hn::Set(d, kLeastStep)), direction);
    hn::Store(inverse, d, &filter.inverse[axis][i]);
    hn::Store(origin * inverse, d, &filter.shift[axis][i]);
    const Floats at_min = (hn::Set(d, planes[2 * axis]) - origin) * inverse;
    const Floats at_max = (hn::Set(d, planes[2 * axis + 1]) - origin) * inverse;
    near = hn::Max(near, hn::Min(at_min, at_max));
    far = hn::Min(far, hn::Max(at_min, at_max));
    distance = distance + hn::Abs(origin);
  }
  return bits_of(d, hn::And(distance < hn::Set(d, kFarAside), near <= far));
}

/// Returns those of `lanes` that enter the box around the whole tree.
HWY_INLINE LaneMask filter_lanes(const Bvh& bvh, const RayLanes& rays, const Hits& hits,
                                 LaneMask lanes, FilterLanes& filter) {
  const BvhFrame frame = bvh.frame;
  const PerLane<double>& t_min = hits.packet().t_min;
  for_vectors_of(lanes, hn::Lanes(AcrossDoubles()), [&](std::size_t i) NESTRAY_LANE_CODE {
    slide_origins(frame, rays, t_min, i, filter);
  });
  end_lanes(lanes, hits.limit(), frame.farthest, filter);
  LaneMask entering = 0;
  for_vectors_of(lanes, hn::Lanes(AcrossLanes()), [&](std::size_t i) NESTRAY_LANE_CODE {
    entering |= invert_directions(bvh.planes, i, filter) << i;
  });
  return entering & lanes;
}

/// Shears those of `lanes` that go fastest along `z_axis`, or nearly so, and returns them.
HWY_INLINE LaneMask shear_lanes(const FilterLanes& filter, std::uint32_t z_axis, LaneMask lanes,
                                ShearedLanes& sheared) {
  const AcrossLanes d;
  const std::size_t x_axis = (z_axis + 1) % 3;
  const std::size_t y_axis = (z_axis + 2) % 3;
  LaneMask fitting = 0;
  for_vectors_of(lanes, hn::Lanes(d), [&](std::size_t i) NESTRAY_LANE_CODE {
    const Floats per_depth = hn::Load(d, &filter.inverse[z_axis][i]);
    const Floats depth = hn::Load(d, &filter.origin[z_axis][i]);
    const Floats shear_x = hn::Load(d, &filter.direction[x_axis][i]) * per_depth;
    const Floats shear_y = hn::Load(d, &filter.direction[y_axis][i]) * per_depth;
    hn::Store(shear_x, d, &sheared.shear_x[i]);
    hn::Store(shear_y, d, &sheared.shear_y[i]);
    hn::Store(hn::NegMulAdd(shear_x, depth, hn::Load(d, &filter.origin[x_axis][i])), d,
              &sheared.base_x[i]);
    hn::Store(hn::NegMulAdd(shear_y, depth, hn::Load(d, &filter.origin[y_axis][i])), d,
              &sheared.base_y[i]);
    fitting |= bits_of(d, hn::Max(hn::Abs(shear_x), hn::Abs(shear_y)) <= hn::Set(d, 1.001F)) << i;
  });
  sheared.z_axis = z_axis;
  return fitting & lanes;
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
