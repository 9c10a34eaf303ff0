// Rays that have parted ways, through nested levels. Highway compiles this file once for each
// target.
//
// One ray alone spends most of its time waiting: for a node to arrive, and for a branch that
// nothing could foresee. So each ray here has a stack of its own, but they take one step each in
// turn, in loops with no such branches. The processor then overlaps the steps of different rays.
#if defined(NESTRAY_TRACE_CROWD_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_TRACE_CROWD_WALK_INL_H
#undef NESTRAY_TRACE_CROWD_WALK_INL_H
#else
#define NESTRAY_TRACE_CROWD_WALK_INL_H
#endif

#include "trace/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

template <Goal kGoal>
class CrowdWalk {
 public:
  explicit CrowdWalk(Workspace& workspace) : hits_(workspace.hits), walkers_(workspace.walkers) {}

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
  static constexpr std::array<BvhRef, kBvhWidth> kOnlyExit{kDoor};
  static constexpr Fork kWayOut{
      {kBeforeAll, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY},
      kOnlyExit.data(),
      1};
  /// Besides one for each depth of its tree, a level needs forks for its way out, for what a packet
  /// left over, and two to be pointed at.
  static constexpr std::size_t kSpareForks = 4;

  LaneMask still_searching(LaneMask lanes) const {
    return kGoal == Goal::Any ? lanes & ~hits_.found() : lanes;
  }

  HWY_INLINE void start(const PacketFrame& packet, std::size_t lane) {
    Walker& walker = walkers_[lane];
    walker.stay = walker.stays.data();
    walker.fork = walker.forks.data();
    make_room(walker, *packet.level);
    RayStay& stay = *walker.stay;
    stay.filter = packet.filter[lane];
    stay.near_planes = near_planes_of(stay.filter.inverse);
    if (packet.level->mesh) {
      stay.sheared = sheared(stay.filter);
    }
    stay.nodes = packet.level->bvh.nodes.data();
    stay.level = packet.level;
    stay.place = packet.place;
    stay.visit = packet.visit;
    stay.loose_left = 0;
    stay.ray = (*packet.rays)[lane];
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
    LaneMask doors = 0;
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
        walker.ref = fork.children[take_nearest(fork.near, walker.stay->filter.far, waiting)];
        idle |= static_cast<LaneMask>(waiting == 0) << lane;
      }
      walker.fork -= static_cast<int>((waiting & (waiting - 1)) == 0);
      leaves |= LaneMask{walker.ref / kLeaf} << lane;
      doors |= LaneMask{walker.ref / kDoor & 1U} << lane;
    }
    lanes &= ~idle;
    at_nodes_ |= lanes & ~leaves & ~doors;
    at_leaves_ |= lanes & leaves & ~doors;
    at_entrances_ |= lanes & leaves & doors;
    at_exits_ |= lanes & ~leaves & doors;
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
      return meet_leaves(counted_tests(at_leaves_));
    }
    return entrances >= exits ? enter(counted_tests(at_entrances_))
                              : leave(std::exchange(at_exits_, 0));
  }

  /// Takes the lanes, of which there is at least one.
  HWY_INLINE LaneMask counted_tests(LaneMask& lanes) {
    hits_.count_tests(lanes, walkers_[*SetBits(lanes)].stay->place.item);
    return std::exchange(lanes, 0);
  }

  HWY_INLINE LaneMask test_nodes(LaneMask lanes) {
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      const RayStay& stay = *walker.stay;
      const BvhNode& node = stay.nodes[walker.ref];
      Fork* next = walker.fork + 1;
      ChildDistances unused;
      const std::uint64_t entered = children_entered(node, stay.filter, stay.near_planes,
                                                     kGoal == Goal::Any ? unused : next->near);
      next->children = node.children.data();
      next->waiting = entered;
      walker.fork = next - static_cast<int>(entered == 0);
    }
    return lanes;
  }

  HWY_INLINE LaneMask meet_leaves(LaneMask lanes) {
    std::array<Pierced, kLanes> pierced;
    LaneMask piercing = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      const Walker& walker = walkers_[lane];
      RayStay& stay = *walker.stay;
      if (stay.level->mesh) {
        pierced[lane] = BlockView(stay.level->blocks[index_in(walker.ref)], stay.sheared.z_axis)
                            .pierced_by(stay.sheared);
        piercing |= static_cast<LaneMask>(pierced[lane].maybe != 0) << lane;
      } else {
        meet_shape(stay, stay.level->items[index_in(walker.ref)], lane);
      }
    }
    for (const std::size_t lane : SetBits(piercing)) {
      RayStay& stay = *walkers_[lane].stay;
      offer_triangles<kGoal>(*stay.level, index_in(walkers_[lane].ref), pierced[lane], stay.ray,
                             lane, stay.place, hits_);
      shorten(stay, lane);
    }
    return still_searching(lanes);
  }

  HWY_INLINE void meet_shape(RayStay& stay, const Item& item, std::size_t lane) {
    const double t_min = hits_.packet().t_min[lane];
    Crossing crossing;
    if (const auto* sphere = std::get_if<Sphere>(&item.geometry)) {
      crossing.t = first_crossing(*sphere, stay.ray, t_min);
    } else if (const auto* plane = std::get_if<Plane>(&item.geometry)) {
      crossing.t = first_crossing(*plane, stay.ray, t_min);
    } else {
      crossing = first_crossing(**std::get_if<const Shape*>(&item.geometry),
                                item.local_from_level * stay.ray, t_min);
    }
    const bool is_hit = hits_.is_in_range(lane, crossing.t);
    if (kGoal == Goal::Any) {
      hits_.mark(static_cast<LaneMask>(is_hit) << lane);
    } else if (is_hit) {
      hits_.offer(lane, crossing, {&item, stay.visit});
      shorten(stay, lane);
    }
  }

  /// Tells the stay's filter of a nearer hit.
  HWY_INLINE void shorten(RayStay& stay, std::size_t lane) const {
    if (kGoal == Goal::Closest) {
      stay.filter.end_at(hits_.limit()[lane], stay.level->bvh.frame.reach);
    }
  }

  HWY_INLINE LaneMask enter(LaneMask lanes) {
    LaneMask without_tree = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      const Item& item = walker.stay->level->items[index_in(walker.ref)];
      const Level& level = **std::get_if<const Level*>(&item.geometry);
      make_room(walker, level);
      const RayStay& outer = *walker.stay++;
      RayStay& stay = *walker.stay;
      const Ray ray = item.local_from_level * outer.ray;
      const FilterRay filter =
          filter_ray(level.bvh.frame, ray, hits_.packet().t_min[lane], hits_.limit()[lane]);
      stay.filter = filter;
      stay.near_planes = near_planes_of(filter.inverse);
      stay.nodes = level.bvh.nodes.data();
      stay.level = &level;
      stay.place = {&item, outer.visit};
      stay.loose_left = static_cast<std::uint32_t>(level.loose.size());
      stay.ray = ray;
      if (level.mesh) {
        stay.sheared = sheared(stay.filter);
      } else if (kGoal == Goal::Closest) {
        stay.visit = hits_.enter(stay.place);
      }
      *++walker.fork = kWayOut;
      walker.ref = level.bvh.root;
      const bool has_tree = level.has_bvh && filter.near <= filter.far;
      without_tree |= static_cast<LaneMask>(!has_tree) << lane;
      at_leaves_ |= static_cast<LaneMask>(has_tree && (walker.ref & kLeaf) != 0) << lane;
    }
    at_nodes_ |= lanes & ~without_tree & ~at_leaves_;
    return without_tree;
  }

  HWY_INLINE static void make_room(Walker& walker, const Level& level) {
    const auto stay = static_cast<std::size_t>(walker.stay - walker.stays.data());
    const auto fork = static_cast<std::size_t>(walker.fork - walker.forks.data());
    const std::size_t forks_needed = fork + level.bvh.depth + kSpareForks;
    if (HWY_UNLIKELY(stay + 2 > walker.stays.size() || forks_needed > walker.forks.size())) {
      walker.grow(stay + 2, forks_needed);
    }
  }

  /// The items outside a level's tree are met on the way out.
  HWY_INLINE LaneMask leave(LaneMask lanes) {
    LaneMask finished = 0;
    for (const std::size_t lane : SetBits(lanes)) {
      Walker& walker = walkers_[lane];
      RayStay& stay = *walker.stay;
      if (HWY_UNLIKELY(stay.loose_left > 0)) {
        *++walker.fork = kWayOut;
        *++walker.fork = {kWayOut.near, &stay.level->loose[--stay.loose_left].ref, 1};
        continue;
      }
      const bool is_outermost = &stay == walker.stays.data();
      finished |= static_cast<LaneMask>(is_outermost) << lane;
      walker.stay -= static_cast<int>(!is_outermost);
      shorten(*walker.stay, lane);
    }
    return lanes & ~finished;
  }

  Hits& hits_;
  std::array<Walker, kLanes>& walkers_;
  // The lanes that wait for each kind of step.
  LaneMask at_nodes_ = 0;
  LaneMask at_leaves_ = 0;
  LaneMask at_entrances_ = 0;
  LaneMask at_exits_ = 0;
};

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
