// Rays that have parted ways, through nested aggregates. Highway compiles this file once for each
// target.
//
// One ray alone spends most of its time waiting: for a node to arrive, and for a branch that
// nothing could foresee. So each ray here has a stack of its own, but they take one step each in
// turn, in loops with no such branches. The processor then overlaps the steps of different rays.
#if defined(NESTRAY_ACCEL_SINGLE_RAY_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_ACCEL_SINGLE_RAY_WALK_INL_H
#undef NESTRAY_ACCEL_SINGLE_RAY_WALK_INL_H
#else
#define NESTRAY_ACCEL_SINGLE_RAY_WALK_INL_H
#endif

#include "accel/traverse/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

template <Goal kGoal>
class SingleRayWalk {
 public:
  explicit SingleRayWalk(Workspace& workspace)
      : hits_(workspace.hits), walkers_(workspace.walkers), solids_(workspace.solids) {}

  /// Searches the subtrees that a packet has left over, and clears that list.
  HWY_NOINLINE void run(PacketFrame& packet) {
    LaneMask moving = still_searching(packet.leftovers.lanes);
    for (const std::size_t lane : SetBits(moving)) {
      start(packet, lane);
    }
    packet.leftovers.lanes = 0;
    packet.leftovers.counts = {};
    while ((moving | at_nodes_ | at_leaves_ | at_entrances_ | at_exits_) != 0) {
      moving = advance(moving);
      moving |= take_commonest_step();
    }
  }

 private:
  static constexpr std::array<BvhRef, kBvhWidth> kOnlyExit{kInstanceFlag};
  static constexpr Fork kWayOut{
      {kBeforeAll, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY},
      kOnlyExit.data(),
      1};
  /// Besides one for each depth of its tree, an aggregate needs forks for its way out, for what a
  /// packet left over, and two to be pointed at.
  static constexpr std::size_t kSpareForks = 4;

  LaneMask still_searching(LaneMask lanes) const {
    return kGoal == Goal::Any ? lanes & ~hits_.found() : lanes;
  }

  HWY_INLINE void start(const PacketFrame& packet, std::size_t lane) {
    Walker& walker = walkers_[lane];
    walker.frame = walker.frames.data();
    walker.fork = walker.forks.data();
    make_room(walker, *packet.aggregate);
    TraversalFrame& frame = *walker.frame;
    frame.filter = packet.filter[lane];
    frame.near_planes = near_planes_of(frame.filter.inverse);
    if (packet.aggregate->mesh) {
      frame.sheared = sheared(frame.filter);
    }
    frame.nodes = packet.aggregate->bvh.nodes.data();
    frame.aggregate = packet.aggregate;
    frame.place = packet.place;
    frame.visit = packet.visit;
    frame.loose_left = 0;
    frame.ray = (*packet.rays)[lane];
    const Leftovers& leftovers = packet.leftovers;
    walker.forks[1] = kWayOut;  // The one below it is only there to be pointed at.
    walker.fork = &walker.forks[2];
    *walker.fork = {leftovers.near[lane], leftovers.refs[lane].data(),
                    run_at(0, leftovers.counts[lane])};
  }

  /// Moves each lane on to the next child on its stack. Returns those that found only children
  /// beyond their hit, and must try again.
  HWY_INLINE LaneMask advance(LaneMask lanes) {
    LaneMask leaves = 0;
    LaneMask instances = 0;
    LaneMask idle = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      Fork& fork = *walker.fork;
      std::uint64_t waiting = 0;
      if constexpr (kGoal == Goal::Any) {
        waiting = fork.waiting;
        walker.ref = fork.children[*SetBits(waiting)];
        fork.waiting = waiting & (waiting - 1);
      } else {
        walker.ref = fork.children[take_nearest(fork.near, walker.frame->filter.far, waiting)];
        idle |= static_cast<LaneMask>(waiting == 0) << lane;
      }
      walker.fork -= static_cast<int>((waiting & (waiting - 1)) == 0);
      leaves |= LaneMask{walker.ref / kLeaf} << lane;
      instances |= LaneMask{walker.ref / kInstanceFlag & 1U} << lane;
    }
    lanes &= ~idle;
    at_nodes_ |= lanes & ~leaves & ~instances;
    at_leaves_ |= lanes & leaves & ~instances;
    at_entrances_ |= lanes & leaves & instances;
    at_exits_ |= lanes & ~leaves & instances;
    return idle;
  }

  /// Returns its slot. `waiting` gets a bit for each child that was no farther than `far`.
  HWY_INLINE static std::size_t take_nearest(ChildDistances& near, float far,
                                             std::uint64_t& waiting) {
    const AcrossNode d;
    auto least = hn::LoadU(d, near.data());
    for (std::size_t i = hn::Lanes(d); i < kBvhWidth; i += hn::Lanes(d)) {
      least = hn::Min(least, hn::LoadU(d, &near[i]));
    }
    least = hn::MinOfLanes(d, least);
    for (std::size_t i = 0; i < kBvhWidth; i += hn::Lanes(d)) {
      const auto keys = hn::LoadU(d, &near[i]);
      waiting |= bits_of(d, keys <= hn::Set(d, far)) << i;
      hn::StoreU(hn::IfThenElse(keys == least, hn::Set(d, INFINITY), keys), d, &near[i]);
    }
    return std::bit_cast<std::uint32_t>(hn::GetLane(least)) % kBvhWidth;
  }

  /// Does what the most lanes are waiting for. Returns those that can then advance.
  HWY_INLINE LaneMask take_commonest_step() {
    const int nodes = std::popcount(at_nodes_);
    const int leaves = std::popcount(at_leaves_);
    const int entrances = std::popcount(at_entrances_);
    const int exits = std::popcount(at_exits_);
    if (nodes >= std::max({leaves, entrances, exits})) {
      return test_nodes(std::exchange(at_nodes_, 0));
    }
    if (leaves >= std::max(entrances, exits)) {
      return intersect_leaves(counted_tests(at_leaves_));
    }
    return entrances >= exits ? enter(counted_tests(at_entrances_))
                              : leave(std::exchange(at_exits_, 0));
  }

  /// Takes the lanes, of which there is at least one.
  HWY_INLINE LaneMask counted_tests(LaneMask& lanes) {
    hits_.count_tests(lanes, walkers_[*SetBits(lanes)].frame->place.primitive);
    return std::exchange(lanes, 0);
  }

  HWY_INLINE LaneMask test_nodes(LaneMask lanes) {
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      const TraversalFrame& frame = *walker.frame;
      const BvhNode& node = frame.nodes[walker.ref];
      Fork* next = walker.fork + 1;
      ChildDistances unused;
      const std::uint64_t entered = children_entered(node, frame.filter, frame.near_planes,
                                                     kGoal == Goal::Any ? unused : next->near);
      next->children = node.children.data();
      next->waiting = entered;
      walker.fork = next - static_cast<int>(entered == 0);
    }
    return lanes;
  }

  HWY_INLINE LaneMask intersect_leaves(LaneMask lanes) {
    std::array<TriangleHits, kLanes> triangle_hits;
    LaneMask hitting = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      const Walker& walker = walkers_[lane];
      TraversalFrame& frame = *walker.frame;
      if (frame.aggregate->mesh) {
        triangle_hits[lane] =
            BlockView(frame.aggregate->blocks[index_in(walker.ref)], frame.sheared.z_axis)
                .triangle_hits_of(frame.sheared);
        hitting |= static_cast<LaneMask>(triangle_hits[lane].maybe != 0) << lane;
      } else {
        intersect_shape(frame, frame.aggregate->primitives[index_in(walker.ref)], lane);
      }
    }
    for (const std::size_t lane : SetBits(hitting)) {
      TraversalFrame& frame = *walkers_[lane].frame;
      offer_triangles<kGoal>(*frame.aggregate, index_in(walkers_[lane].ref), triangle_hits[lane],
                             frame.ray, lane, frame.place, hits_);
      shorten(frame, lane);
    }
    return still_searching(lanes);
  }

  HWY_INLINE void intersect_shape(TraversalFrame& frame, const Primitive& primitive,
                                  std::size_t lane) {
    const double t_min = hits_.packet().t_min[lane];
    ShapeHit shape_hit;
    if (const auto* sphere = std::get_if<Sphere>(&primitive.geometry)) {
      shape_hit = sphere->intersect(frame.ray, t_min);
    } else if (const auto* plane = std::get_if<Plane>(&primitive.geometry)) {
      shape_hit = plane->intersect(frame.ray, t_min);
    } else if (const auto* const* shape = std::get_if<const Shape*>(&primitive.geometry)) {
      shape_hit = intersect(**shape, *primitive.local_from_aggregate * frame.ray, t_min);
    } else {
      solids_.intersect({&primitive, frame.visit}, frame.ray, lane, kGoal, hits_);
      return shorten(frame, lane);
    }
    const bool is_hit = hits_.is_in_range(lane, shape_hit.t);
    if (kGoal == Goal::Any) {
      hits_.mark(static_cast<LaneMask>(is_hit) << lane);
    } else if (is_hit) {
      hits_.offer(lane, shape_hit, {&primitive, frame.visit});
      shorten(frame, lane);
    }
  }

  /// Tells the frame's filter of a nearer hit.
  HWY_INLINE void shorten(TraversalFrame& frame, std::size_t lane) const {
    if (kGoal == Goal::Closest) {
      frame.filter.end_at(hits_.limit()[lane], frame.aggregate->bvh.frame.farthest);
    }
  }

  HWY_INLINE LaneMask enter(LaneMask lanes) {
    LaneMask without_tree = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      const Primitive& primitive = walker.frame->aggregate->primitives[index_in(walker.ref)];
      const Aggregate& aggregate = **std::get_if<const Aggregate*>(&primitive.geometry);
      make_room(walker, aggregate);
      const TraversalFrame& outer = *walker.frame++;
      TraversalFrame& frame = *walker.frame;
      const Ray ray = *primitive.local_from_aggregate * outer.ray;
      const FilterRay filter =
          filter_ray(aggregate.bvh.frame, ray, hits_.packet().t_min[lane], hits_.limit()[lane]);
      frame.filter = filter;
      frame.near_planes = near_planes_of(filter.inverse);
      frame.nodes = aggregate.bvh.nodes.data();
      frame.aggregate = &aggregate;
      frame.place = {&primitive, outer.visit};
      frame.loose_left = static_cast<std::uint32_t>(aggregate.loose.size());
      frame.ray = ray;
      if (aggregate.mesh) {
        frame.sheared = sheared(frame.filter);
      } else if (kGoal == Goal::Closest) {
        frame.visit = hits_.enter(frame.place);
      }
      *++walker.fork = kWayOut;
      walker.ref = aggregate.bvh.root;
      const bool has_tree = aggregate.has_bvh && filter.near <= filter.far;
      without_tree |= static_cast<LaneMask>(!has_tree) << lane;
      at_leaves_ |= static_cast<LaneMask>(has_tree && (walker.ref & kLeaf) != 0) << lane;
    }
    at_nodes_ |= lanes & ~without_tree & ~at_leaves_;
    return without_tree;
  }

  HWY_INLINE static void make_room(Walker& walker, const Aggregate& aggregate) {
    const auto frame = static_cast<std::size_t>(walker.frame - walker.frames.data());
    const auto fork = static_cast<std::size_t>(walker.fork - walker.forks.data());
    const std::size_t forks_needed = fork + aggregate.bvh.depth + kSpareForks;
    if (HWY_UNLIKELY(frame + 2 > walker.frames.size() || forks_needed > walker.forks.size())) {
      walker.grow(frame + 2, forks_needed);
    }
  }

  /// The primitives outside an aggregate's tree are met on the way out.
  HWY_INLINE LaneMask leave(LaneMask lanes) {
    LaneMask finished = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      TraversalFrame& frame = *walker.frame;
      if (HWY_UNLIKELY(frame.loose_left > 0)) {
        *++walker.fork = kWayOut;
        *++walker.fork = {kWayOut.near, &frame.aggregate->loose[--frame.loose_left].ref, 1};
        continue;
      }
      const bool is_outermost = &frame == walker.frames.data();
      finished |= static_cast<LaneMask>(is_outermost) << lane;
      walker.frame -= static_cast<int>(!is_outermost);
      shorten(*walker.frame, lane);
    }
    return lanes & ~finished;
  }

  Hits& hits_;
  std::array<Walker, kLanes>& walkers_;
  SolidSweep& solids_;
  // The lanes that wait for each kind of step.
  LaneMask at_nodes_ = 0;
  LaneMask at_leaves_ = 0;
  LaneMask at_entrances_ = 0;
  LaneMask at_exits_ = 0;
};

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
