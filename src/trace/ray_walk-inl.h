// One ray through nested levels. Highway compiles this file once for each target.
#if defined(NESTRAY_TRACE_RAY_WALK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_TRACE_RAY_WALK_INL_H
#undef NESTRAY_TRACE_RAY_WALK_INL_H
#else
#define NESTRAY_TRACE_RAY_WALK_INL_H
#endif

#include "trace/triangles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

template <Goal kGoal>
class RayWalk {
 public:
  RayWalk(Workspace& workspace, std::size_t lane)
      : hits_(workspace.hits), frames_(workspace.ray_frames), lane_(lane) {}

  /// Takes the lane out of its packet, for the part of the packet's tree below `ref`.
  void below(const PacketFrame& packet, BvhRef ref) {
    RayFrame& frame = push(*packet.level, packet.place, packet.visit, (*packet.rays)[lane_]);
    frame.next_loose = packet.level->loose.size();
    frame.filter = packet.filter[lane_];
    frame.waiting[frame.waiting_count++] = {ref, frame.filter.near};
    run();
  }

  /// Takes the lane into the level of `place.item`. `ray` is in the frame around that item.
  void into(const Visit& place, const Ray& ray) {
    enter(place, ray);
    run();
  }

 private:
  bool is_done() const { return kGoal == Goal::Any && (hits_.found() & lane_bit(lane_)) != 0; }

  RayFrame& push(const Level& level, const Visit& place, std::uint32_t visit, const Ray& ray) {
    RayFrame& frame = frames_.push();
    frame.level = &level;
    frame.place = place;
    frame.visit = visit;
    frame.ray = ray;
    frame.next_loose = 0;
    frame.waiting_count = 0;
    return frame;
  }

  void enter(const Visit& place, const Ray& outer_ray) {
    const Level& level = **std::get_if<const Level*>(&place.item->geometry);
    const bool needs_visit = kGoal == Goal::Closest && !level.mesh;
    RayFrame& frame = push(level, place, needs_visit ? hits_.enter(place) : kNoIndex,
                           place.item->local_from_level * outer_ray);
    if (level.has_bvh) {
      frame.filter = filter_ray(level.bvh.frame, level.bvh.planes, frame.ray,
                                hits_.packet().t_min[lane_], hits_.limit()[lane_]);
      frame.waiting[frame.waiting_count++] = {level.bvh.root, frame.filter.near};
    }
  }

  void run() {
    while (!frames_.empty() && !is_done()) {
      RayFrame& frame = frames_.top();
      if (frame.next_loose < frame.level->loose.size()) {
        meet(frame, frame.level->items[frame.level->loose[frame.next_loose++].index]);
      } else if (frame.waiting_count == 0 || search_tree(frame)) {
        frames_.pop();
      }
    }
    frames_.clear();
  }

  /// Returns false if it stopped early, to go into another level.
  bool search_tree(RayFrame& frame) {
    const Level& level = *frame.level;
    const NearPlanes near_planes = near_planes_of(frame.filter.inverse);
    frame.filter.far = frame.filter.u_of(hits_.limit()[lane_]);
    for (BvhRef leaf = 0; !is_done() && next_leaf(frame, near_planes, leaf);) {
      if (level.mesh) {
        offer_triangles<kGoal>(level.blocks[leaf], *level.mesh, frame.filter, frame.ray, lane_,
                               frame.place, hits_);
      } else if (meet(frame, level.items[leaf])) {
        return false;
      }
      frame.filter.far = frame.filter.u_of(hits_.limit()[lane_]);
    }
    return true;
  }

  /// Finds the next leaf whose box the ray enters, if there is one.
  HWY_INLINE static bool next_leaf(RayFrame& frame, const NearPlanes& near_planes, BvhRef& leaf) {
    const BvhNode* nodes = frame.level->bvh.nodes.data();
    const FilterRay filter = frame.filter;
    std::size_t count = frame.waiting_count;
    while (count > 0) {
      const RayFrame::Waiting next = frame.waiting[--count];
      BvhRef ref = next.ref;
      bool is_entered = next.near <= filter.far;
      while (is_entered && (ref & kLeaf) == 0) {
        const BvhNode& node = nodes[ref];
        ChildDistances distances;
        const std::uint64_t entered = children_entered(node, filter, near_planes, distances);
        is_entered = entered != 0;
        if (std::has_single_bit(entered)) {
          ref = node.children[*SetBits(entered)];
        } else if (is_entered) {
          const std::size_t first = count;
          for (const std::size_t slot : SetBits(entered)) {
            push_in_order(frame.waiting.data(), kGoal == Goal::Any ? count : first, count,
                          {node.children[slot], distances[slot]});
          }
          ref = frame.waiting[--count].ref;
        }
      }
      if (is_entered) {
        frame.waiting_count = count;
        leaf = ref & ~kLeaf;
        return true;
      }
    }
    frame.waiting_count = 0;
    return false;
  }

  /// Returns whether the item is a level, which is then on top of the stack.
  HWY_INLINE bool meet(const RayFrame& frame, const Item& item) {
    const double t_min = hits_.packet().t_min[lane_];
    Crossing crossing;
    if (const auto* sphere = std::get_if<Sphere>(&item.geometry)) {
      crossing.t = first_crossing(*sphere, frame.ray, t_min);
    } else if (const auto* plane = std::get_if<Plane>(&item.geometry)) {
      crossing.t = first_crossing(*plane, frame.ray, t_min);
    } else if (const auto* const* shape = std::get_if<const Shape*>(&item.geometry)) {
      crossing = first_crossing(**shape, item.local_from_level * frame.ray, t_min);
    } else {
      enter({&item, frame.visit}, frame.ray);
      return true;
    }
    if (hits_.is_in_range(lane_, crossing.t)) {
      kGoal == Goal::Any ? hits_.mark(lane_bit(lane_))
                         : hits_.offer(lane_, crossing, {&item, frame.visit});
    }
    return false;
  }

  Hits& hits_;
  FrameStack<RayFrame>& frames_;
  std::size_t lane_;
};

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
