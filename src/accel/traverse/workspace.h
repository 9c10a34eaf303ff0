// A traversal's stacks. They live on the heap, so that depth costs no call stack.
#pragma once

#include <memory>
#include <vector>

#include "accel/solids/sweep.h"
#include "accel/traverse/filter_ray.h"
#include "accel/traverse/hits.h"

namespace nr {

constexpr std::size_t kBvhStack = kBvhDepth * (kBvhWidth - 1) + 2;

using ChildDistances = std::array<float, kBvhWidth>;

/// The children of a node that one ray has yet to visit.
struct Fork {
  ChildDistances
      near;  ///< For the closest hit, `with_slot`; infinite for a child that is not waiting.
  const BvhRef* children;
  std::uint64_t waiting;  ///< An any-hit search keeps a bit for each child here.
};

/// One ray's traversal of one aggregate.
struct TraversalFrame {
  FilterRay filter;
  NearPlanes near_planes;
  ShearedRay sheared;  ///< This is set only in a mesh.
  const BvhNode* nodes;
  const Aggregate* aggregate;
  Visit place;          ///< The primitive that led here.
  std::uint32_t visit;  ///< The `outer` of this aggregate's primitives.
  std::uint32_t loose_left;
  Ray ray;
};

/// One ray's way through the aggregates. Both stacks keep their memory from one packet to the next.
struct Walker {
  TraversalFrame* frame = nullptr;  ///< The top of `frames`.
  Fork* fork = nullptr;             ///< The top of `forks`.
  BvhRef ref = 0;                   ///< What it does next.
  std::vector<TraversalFrame> frames;
  std::vector<Fork> forks;

  [[gnu::noinline]] void grow(std::size_t frame_count, std::size_t fork_count) {
    const std::ptrdiff_t frame_index = frame - frames.data();
    const std::ptrdiff_t fork_index = fork - forks.data();
    frames.resize(std::max(frames.size(), frame_count));
    forks.resize(std::max(forks.size(), fork_count));
    frame = frames.data() + frame_index;
    fork = forks.data() + fork_index;
  }
};

/// The subtrees that a packet has left for each of its lanes to search alone.
struct Leftovers {
  LaneMask lanes;
  PerLane<std::uint8_t> counts;  ///< This is zero for a lane that is not among `lanes`.
  PerLane<std::array<BvhRef, kBvhWidth>> refs;
  PerLane<ChildDistances> near;
};

/// The ranges of a packet's rays that go the same way along each axis. One test of a node's boxes
/// against them stands for all the rays (Boulos et al. 2006, interval arithmetic).
struct RayRanges {
  NearPlanes near_planes;
  std::array<float, 3> origin_for_near;  ///< The origin that intersects a plane soonest,
  std::array<float, 3> origin_for_far;   ///< and latest.
  std::array<float, 3> least_inverse;
  std::array<float, 3> most_inverse;
  float near;
  float far;
};

/// A packet's traversal of one aggregate.
struct PacketFrame {
  struct Waiting {
    const BvhNode* parent;
    std::uint32_t slot;
    float near;
    LaneMask lanes;
  };

  RayLanes own_rays;
  FilterLanes filter;
  ShearedLanes sheared;  ///< This is set only in a mesh.
  Leftovers leftovers;
  const RayLanes*
      rays;  ///< This is in this aggregate's frame: its own, or at the top the packet's.
  const Aggregate* aggregate;
  Visit place;
  std::uint32_t visit;
  LaneMask entered;
  LaneMask not_yet_in_tree;
  bool is_filtered;
  bool is_scattered;  ///< The lanes that are now in the tree go all ways, and have no `ranges`.
  RayRanges ranges;   ///< Of the lanes that are now in the tree.
  std::size_t next_loose;
  std::size_t waiting_count;
  std::array<Waiting, kBvhStack> waiting;
};

/// Frames keep their addresses, and their memory from one packet to the next.
template <class Frame>
class FrameStack {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Frame& top() { return *frames_[size_ - 1]; }
  void pop() { --size_; }

  Frame& push() {
    if (size_ == frames_.size()) {
      frames_.push_back(std::make_unique<Frame>());
    }
    return *frames_[size_++];
  }

 private:
  std::vector<std::unique_ptr<Frame>> frames_;
  std::size_t size_ = 0;
};

struct Workspace {
  Hits hits;
  std::array<Walker, kLanes> walkers;
  FrameStack<PacketFrame> packet_frames;
  SolidSweep solids;
};

}  // namespace nr
