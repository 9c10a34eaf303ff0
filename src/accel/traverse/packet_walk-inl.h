// A packet of rays through nested aggregates. Highway compiles this file once for each target.
#if defined(NESTRAY_ACCEL_PACKET_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_ACCEL_PACKET_WALK_INL_H
#undef NESTRAY_ACCEL_PACKET_WALK_INL_H
#else
#define NESTRAY_ACCEL_PACKET_WALK_INL_H
#endif

#include "accel/traverse/offers-inl.h"
#include "accel/traverse/single_ray_walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

/// As `for_lanes`, which cannot take in code that is compiled for one SIMD target.
template <class Work>
HWY_INLINE void for_runs_of(LaneMask lanes, Work work) {
  while (lanes != 0) {
    const std::size_t first = *SetBits(lanes) / kRun * kRun;
    lanes &= ~run_at(first, kRun);
    NESTRAY_LANE_LOOP
    for (std::size_t i = 0; i < kRun; ++i) {
      work(first + i);
    }
  }
}

template <Goal kGoal>
class PacketWalk {
 public:
  explicit PacketWalk(Workspace& workspace)
      : workspace_(workspace), hits_(workspace.hits), frames_(workspace.packet_frames) {}

  void run(const Aggregate& top) {
    const RayPacket& packet = hits_.packet();
    push(top, {}, kNoIndex, packet.active).rays = &packet.rays;
    while (!frames_.empty()) {
      PacketFrame& frame = frames_.top();
      if (frame.waiting_count > 0) {
        frame.is_scattered ? visit_boxes<true>(frame) : visit_boxes<false>(frame);
      } else if (frame.next_loose < frame.aggregate->loose.size()) {
        intersect_loose(frame, frame.aggregate->loose[frame.next_loose++]);
      } else if (!frame.is_filtered) {
        filter(frame);
      } else if (live(frame.not_yet_in_tree) != 0) {
        start_tree(frame);
      } else if (frame.leftovers.lanes != 0) {
        search_leftovers(frame);
      } else {
        leave(frame);
      }
    }
  }

 private:
  /// With so few, a packet's fixed costs outweigh what it shares.
  static bool are_few(LaneMask lanes) {
    constexpr int kFew = 10;
    return std::popcount(lanes) <= kFew;
  }

  LaneMask live(LaneMask lanes) const {
    return kGoal == Goal::Any ? lanes & ~hits_.found() : lanes;
  }

  PacketFrame& push(const Aggregate& aggregate, const Visit& place, std::uint32_t visit,
                    LaneMask lanes) {
    PacketFrame& frame = frames_.push();
    frame.rays = &frame.own_rays;
    frame.aggregate = &aggregate;
    frame.place = place;
    frame.visit = visit;
    frame.entered = lanes;
    frame.not_yet_in_tree = 0;
    frame.is_filtered = !aggregate.has_bvh;
    frame.next_loose = 0;
    frame.waiting_count = 0;
    return frame;
  }

  void enter(PacketFrame& outer, const Primitive& primitive, const Aggregate& aggregate,
             LaneMask lanes) {
    const Visit place{&primitive, outer.visit};
    const bool needs_visit = kGoal == Goal::Closest && !aggregate.mesh;
    RayLanes& local =
        push(aggregate, place, needs_visit ? hits_.enter(place) : kNoIndex, lanes).own_rays;
    const RayLanes& rays = *outer.rays;
    const Affine local_from_aggregate = *primitive.local_from_aggregate;
    for_runs_of(lanes, [&](std::size_t lane) NESTRAY_LANE_CODE {
      local.set(lane, local_from_aggregate * rays[lane]);
    });
  }

  void leave(const PacketFrame& inner) {
    const LaneMask found = inner.entered & hits_.found();
    frames_.pop();
    if (!frames_.empty()) {
      shorten_all(frames_.top(), found);
    }
  }

  void shorten_all(PacketFrame& frame, LaneMask lanes) const {
    if (kGoal == Goal::Closest && frame.aggregate->has_bvh && frame.is_filtered) {
      end_lanes(lanes, hits_.limit(), frame.aggregate->bvh.frame.farthest, frame.filter);
    }
  }

  /// Tells the frame's filter of a nearer hit.
  void shorten(PacketFrame& frame, std::size_t lane) const {
    if (kGoal == Goal::Closest) {
      frame.filter.end_at(lane, hits_.limit()[lane], frame.aggregate->bvh.frame.farthest);
    }
  }

  HWY_NOINLINE void filter(PacketFrame& frame) const {
    frame.not_yet_in_tree =
        filter_lanes(frame.aggregate->bvh, *frame.rays, hits_, live(frame.entered), frame.filter);
    frame.is_filtered = true;
  }

  void start_tree(PacketFrame& frame) {
    const BvhRef root = frame.aggregate->bvh.root;
    LaneMask lanes = live(frame.not_yet_in_tree);
    frame.is_scattered = are_scattered(frame.filter, lanes);
    if (frame.is_scattered) {
      frame.not_yet_in_tree = 0;
      return visit_scattered(frame, root, frame.filter.near, lanes);
    }
    lanes = lanes_alike(frame.filter, lanes);
    if (frame.aggregate->mesh) {
      const std::size_t first = *SetBits(lanes);
      lanes =
          lane_bit(first) | shear_lanes(frame.filter, fastest_axis(frame.filter[first].direction),
                                        lanes, frame.sheared);
    }
    frame.not_yet_in_tree &= ~lanes;
    if (!are_few(lanes)) {
      frame.ranges = ranges_of(frame.filter, lanes);
    }
    visit(frame, root, frame.filter.near, lanes);
  }

  /// Until none is waiting, or the packet goes into another aggregate.
  template <bool kAreScattered>
  HWY_NOINLINE void visit_boxes(PacketFrame& frame) {
    const std::size_t depth = frames_.size();
    const NearPlanes near_planes = kAreScattered ? NearPlanes{0, 2, 4} : frame.ranges.near_planes;
    PerLane<float> near;
    while (frame.waiting_count > 0 && frames_.size() == depth) {
      const PacketFrame::Waiting next = frame.waiting[--frame.waiting_count];
      const LaneMask lanes = lanes_entering<kAreScattered>(*next.parent, next.slot, frame.filter,
                                                           near_planes, live(next.lanes), near);
      if (lanes != 0) {
        const BvhRef ref = next.parent->children[next.slot];
        kAreScattered ? visit_scattered(frame, ref, near, lanes) : visit(frame, ref, near, lanes);
      }
    }
  }

  /// Rays that go all ways have no use for ranges. But they mostly start close together, and so
  /// share the nodes around that place, whose children they all try, in no order (Wald et al.
  /// 2001). That traces them a fifth faster in a mesh, and half as fast again in a sphereflake.
  HWY_INLINE void visit_scattered(PacketFrame& frame, BvhRef ref, const PerLane<float>& near,
                                  LaneMask lanes) {
    constexpr int kFewAtANode = 24;
    // In a tree of so few nodes, such as a room's, no ray is worth starting alone.
    constexpr std::size_t kFewNodes = 4;
    const Aggregate& aggregate = *frame.aggregate;
    const bool is_leaf = (ref & kLeaf) != 0;
    const bool stay_together =
        !aggregate.mesh && aggregate.bvh.nodes.size() <= kFewNodes && (ref & kInstanceFlag) == 0;
    const bool go_alone =
        is_leaf ? aggregate.mesh || are_few(lanes) : std::popcount(lanes) <= kFewAtANode;
    if (go_alone && !stay_together) {
      return leave_over(frame, ref, near, lanes);
    }
    if (is_leaf) {
      return intersect_primitive(frame, aggregate.primitives[index_in(ref)], lanes);
    }
    const BvhNode& node = aggregate.bvh.nodes[ref];
    for (std::uint32_t slot = 0; slot < kBvhWidth; ++slot) {
      if (node.planes[0][slot] <= node.planes[1][slot]) {
        frame.waiting[frame.waiting_count++] = {&node, slot, kBeforeAll, lanes};
      }
    }
  }

  /// No lane enters `ref` before its `near`.
  HWY_INLINE void visit(PacketFrame& frame, BvhRef ref, const PerLane<float>& near,
                        LaneMask lanes) {
    const Aggregate& aggregate = *frame.aggregate;
    if ((ref & (kLeaf | kInstanceFlag)) == kLeaf && aggregate.mesh) {
      return intersect_triangles(frame, index_in(ref), lanes);
    }
    if ((ref & (kLeaf | kInstanceFlag)) != kLeaf && are_few(lanes)) {
      return leave_over(frame, ref, near, lanes);
    }
    if ((ref & kLeaf) != 0) {
      return intersect_primitive(frame, aggregate.primitives[index_in(ref)], lanes);
    }
    const BvhNode& node = aggregate.bvh.nodes[ref];
    const std::size_t first = frame.waiting_count;
    std::size_t count = first;
    ChildDistances distances;
    for (const std::size_t slot : SetBits(children_entered(node, frame.ranges, distances))) {
      push_in_order(frame.waiting.data(), kGoal == Goal::Any ? count : first, count,
                    {&node, static_cast<std::uint32_t>(slot), distances[slot], lanes});
    }
    frame.waiting_count = count;
  }

  HWY_INLINE void leave_over(PacketFrame& frame, BvhRef ref, const PerLane<float>& near,
                             LaneMask lanes) {
    Leftovers& leftovers = frame.leftovers;
    for (const std::size_t lane : SetBits(lanes & ~leftovers.lanes)) {
      leftovers.near[lane].fill(INFINITY);
    }
    leftovers.lanes |= lanes;
    bool is_full = false;
    for (const std::size_t lane : SetBits(lanes)) {
      const std::size_t slot = leftovers.counts[lane]++;
      leftovers.refs[lane][slot] = ref;
      leftovers.near[lane][slot] = with_slot(near[lane], slot);
      is_full |= slot + 1 == kBvhWidth;
    }
    if (is_full) {
      search_leftovers(frame);
    }
  }

  void search_leftovers(PacketFrame& frame) {
    const LaneMask lanes = frame.leftovers.lanes;
    SingleRayWalk<kGoal>(workspace_).run(frame);
    shorten_all(frame, lanes & hits_.found());
  }

  HWY_INLINE void intersect_triangles(PacketFrame& frame, std::uint32_t leaf, LaneMask lanes) {
    hits_.count_tests(lanes, frame.place.primitive);
    const BlockView block(frame.aggregate->blocks[leaf], frame.sheared.z_axis);
    TriangleHitLanes triangle_hits;
    std::uint8_t slots = 0;
    LaneMask hitting = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      const TriangleHits own = block.triangle_hits_of(frame.sheared[lane]);
      triangle_hits.maybe[lane] = own.maybe;
      triangle_hits.surely[lane] = own.surely;
      slots |= own.maybe;
      hitting |= static_cast<LaneMask>(own.maybe != 0) << lane;
    }
    if (std::popcount(hitting) > 3 * std::popcount(slots)) {
      offer_by_triangle<kGoal>(frame, leaf, triangle_hits, slots, hitting, hits_);
    } else {
      for (const std::size_t lane : SetBits(hitting)) {
        offer_triangles<kGoal>(*frame.aggregate, leaf,
                               {triangle_hits.maybe[lane], triangle_hits.surely[lane]}, *frame.rays,
                               lane, frame.place, hits_);
      }
    }
    shorten_all(frame, hitting & hits_.found());
  }

  void intersect_loose(PacketFrame& frame, const LoosePrimitive& loose) {
    LaneMask lanes = live(frame.entered);
    if (loose.ball) {
      lanes = lanes_near(*loose.ball, *frame.rays, hits_.packet().t_min, lanes);
    }
    if (lanes != 0) {
      intersect_primitive(frame, frame.aggregate->primitives[index_in(loose.ref)], lanes);
    }
  }

  void intersect_primitive(PacketFrame& frame, const Primitive& primitive, LaneMask lanes) {
    hits_.count_tests(lanes, &primitive);
    if (const auto* sphere = std::get_if<Sphere>(&primitive.geometry)) {
      intersect_in_runs(frame, primitive, lanes, *sphere, NoTransform{});
    } else if (const auto* plane = std::get_if<Plane>(&primitive.geometry)) {
      intersect_in_runs(frame, primitive, lanes, *plane, NoTransform{});
    } else if (const auto* const* aggregate = std::get_if<const Aggregate*>(&primitive.geometry)) {
      is_solid((*aggregate)->operation) ? intersect_solid(frame, primitive, lanes)
                                        : enter(frame, primitive, **aggregate, lanes);
    } else {
      intersect_shape(frame, primitive, lanes, **std::get_if<const Shape*>(&primitive.geometry));
    }
  }

  void intersect_shape(PacketFrame& frame, const Primitive& primitive, LaneMask lanes,
                       const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
      return intersect_in_runs(frame, primitive, lanes, *sphere, *primitive.local_from_aggregate);
    }
    if (const auto* box = std::get_if<Box>(&shape)) {
      return intersect_in_runs(frame, primitive, lanes, *box, *primitive.local_from_aggregate);
    }
    if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
      return intersect_in_runs(frame, primitive, lanes, *rectangle,
                               *primitive.local_from_aggregate);
    }
    for (const std::size_t lane : SetBits(lanes)) {
      const ShapeHit shape_hit = intersect(
          shape, *primitive.local_from_aggregate * (*frame.rays)[lane], hits_.packet().t_min[lane]);
      if (hits_.is_in_range(lane, shape_hit.t)) {
        offer(frame, primitive, lane, shape_hit);
      }
    }
  }

  HWY_NOINLINE void intersect_solid(PacketFrame& frame, const Primitive& solid, LaneMask lanes) {
    for (const std::size_t lane : SetBits(lanes)) {
      workspace_.solids.intersect({&solid, frame.visit}, (*frame.rays)[lane], lane, kGoal, hits_);
    }
    shorten_all(frame, lanes & hits_.found());
  }

  struct NoTransform {
    const Ray& operator*(const Ray& ray) const { return ray; }
  };

  /// Intersects several lanes at once with a shape whose test has no branches.
  template <class Kind, class Transform>
  void intersect_in_runs(PacketFrame& frame, const Primitive& primitive, LaneMask lanes,
                         const Kind shape, const Transform local_from_aggregate) {
    const RayLanes& rays = *frame.rays;
    const PerLane<double>& t_min = hits_.packet().t_min;
    PerLane<double> t;
    for_runs_of(lanes, [&](std::size_t lane) NESTRAY_LANE_CODE {
      t[lane] = shape.intersect(local_from_aggregate * rays[lane], t_min[lane]).t;
    });
    const AcrossDoubles d;
    const Visit place{&primitive, frame.visit};
    LaneMask tied = 0;
    for_vectors_of(lanes, hn::Lanes(d), [&](std::size_t i) NESTRAY_LANE_CODE {
      tied |= offer_vector<kGoal>(hn::Load(d, &t[i]), i, lanes, place, 0, hits_);
    });
    for (const std::size_t lane : SetBits(tied)) {
      hits_.offer(lane, {t[lane]}, place);
    }
    shorten_all(frame, lanes & hits_.found());
  }

  HWY_INLINE void offer(PacketFrame& frame, const Primitive& primitive, std::size_t lane,
                        const ShapeHit& shape_hit) {
    kGoal == Goal::Any ? hits_.mark(lane_bit(lane))
                       : hits_.offer(lane, shape_hit, {&primitive, frame.visit});
    shorten(frame, lane);
  }

  Workspace& workspace_;
  Hits& hits_;
  FrameStack<PacketFrame>& frames_;
};

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
