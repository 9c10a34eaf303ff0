// The best hit so far for each lane of a packet.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "accel/aggregate.h"
#include "accel/lane_loops.h"
#include "accel/packet.h"
#include "base/limits.h"

namespace nr {

/// A primitive, and the visit to the aggregate that holds it. Visits lead back to the top of the
/// world.
struct Visit {
  const Primitive* primitive = nullptr;
  std::uint32_t outer = kNoIndex;

  bool operator==(const Visit&) const = default;
};

/// Where a ray crosses one shape.
struct Candidate {
  double t = 0;
  Visit place;
  std::uint32_t part = 0;
};

enum class Goal {
  Closest,
  Any,  ///< Only `found` is set.
};

/// The best hit of each lane. SIMD code sets several at once, so each field is 64 bits wide.
struct BestHits {
  PerLane<double> t{};                 ///< Infinite until there is a hit.
  PerLane<double> limit{};             ///< Nothing beyond it can be the answer.
  PerLane<std::uint64_t> primitive{};  ///< Its address.
  PerLane<std::uint64_t> outer_and_part{};
  PerLane<double> origin_size{};
};

/// Surfaces coincide within this share of the ray's numbers, which is well above a hit's error.
constexpr double kTieShare = 0x1p-38;

inline std::uint64_t address_of(const Primitive* primitive) {
  return std::bit_cast<std::uintptr_t>(primitive);
}
constexpr std::uint64_t outer_and_part(std::uint32_t outer, std::uint32_t part) {
  return std::uint64_t{outer} << 32U | part;
}

/// Leaves out most of the lanes that cannot hit the ball, and none that can.
LaneMask lanes_near(const Sphere& ball, const RayLanes& rays, const PerLane<double>& t_min,
                    LaneMask lanes);

class Hits {
 public:
  void start(const RayPacket& packet, Goal goal);

  const RayPacket& packet() const { return *packet_; }
  LaneMask found() const { return found_; }
  const PerLane<double>& limit() const { return *limit_; }
  const BestHits& best() const { return best_; }
  /// Whoever sets a lane's hit here must also `mark` it.
  BestHits& best() { return best_; }
  std::uint32_t part(std::size_t lane) const {
    return static_cast<std::uint32_t>(best_.outer_and_part[lane]);
  }
  Visit place(std::size_t lane) const {
    return {std::bit_cast<const Primitive*>(static_cast<std::uintptr_t>(best_.primitive[lane])),
            static_cast<std::uint32_t>(best_.outer_and_part[lane] >> 32U)};
  }

  Candidate closest(std::size_t lane) const { return {best_.t[lane], place(lane), part(lane)}; }

  double tie_width(std::size_t lane, double t) const {
    return kTieShare * (best_.origin_size[lane] + std::abs(t));
  }

  /// The hits that lost a tie. Those farther from the closest than `tie_width` lost to an earlier
  /// one, and mean nothing.
  std::span<Candidate> ties(std::size_t lane) {
    return (tied_ & lane_bit(lane)) != 0 ? std::span(ties_[lane]) : std::span<Candidate>();
  }

  /// Makes one of the lane's ties its closest hit.
  void swap_with_closest(std::size_t lane, Candidate& tie) {
    set_closest(lane, std::exchange(tie, closest(lane)));
  }

  /// Notes that rays go into the aggregate of `place.primitive`. Returns the `outer` for what is in
  /// there.
  std::uint32_t enter(Visit place) {
    Visit& noted = visits_.emplace_back();
    noted.primitive = place.primitive;
    noted.outer = place.outer;
    return static_cast<std::uint32_t>(visits_.size() - 1);
  }

  const Visit& visit(std::uint32_t outer) const { return visits_[outer]; }

  /// Each of these lanes intersects a shape, an aggregate or a mesh's leaf, at or below
  /// `primitive`. Where instances overlap no BVH can cull them, so this is what ends the search.
  void count_tests(LaneMask lanes, const Primitive* primitive) {
    tests_left_ -= std::popcount(lanes);
    if (tests_left_ < 0) {
      refuse_tests(primitive);
    }
  }

  bool is_in_range(std::size_t lane, double t) const {
    const bool is_far_enough = t >= packet_->t_min[lane];
    const bool is_near_enough = t <= limit()[lane];
    return is_far_enough && is_near_enough;
  }
  void mark(LaneMask lanes) { found_ |= lanes; }

  /// Takes a hit that is in range. Of two that rounding cannot tell apart, such as faces in
  /// one plane, an opaque one wins, and then the one written first.
  [[gnu::always_inline]] void offer(std::size_t lane, ShapeHit shape_hit, Visit place) {
    const Candidate offered{shape_hit.t, place, shape_hit.part};
    if (shape_hit.t < best_.t[lane] - tie_width(lane, shape_hit.t) || settle_tie(lane, offered)) {
      set_closest(lane, offered);
    }
  }

  bool is_written_before(const Candidate& a, const Candidate& b);

  /// The primitives from the top of the world down to `place`.
  void list_primitives(const Visit& place, std::vector<const Primitive*>& primitives) const;

 private:
  [[noreturn, gnu::cold]] static void refuse_tests(const Primitive* primitive);
  [[gnu::always_inline]] void set_closest(std::size_t lane, const Candidate& hit) {
    best_.t[lane] = hit.t;
    best_.limit[lane] = std::min(hit.t + tie_width(lane, hit.t), double{packet_->t_max[lane]});
    best_.primitive[lane] = address_of(hit.place.primitive);
    best_.outer_and_part[lane] = outer_and_part(hit.place.outer, hit.part);
    found_ |= lane_bit(lane);
  }

  /// Returns whether `offered` beats the lane's best so far, and keeps the loser among its ties.
  [[gnu::cold]] bool settle_tie(std::size_t lane, Candidate offered);
  bool wins_tie(std::size_t lane, const Candidate& offered);

  BestHits best_;
  const RayPacket* packet_ = nullptr;
  const PerLane<double>* limit_ = nullptr;
  LaneMask found_ = 0;
  std::int64_t most_tests_ = limit_of(Limit::Tests) * std::int64_t{kLanes};
  std::int64_t tests_left_ = 0;
  std::vector<Visit> visits_;
  LaneMask tied_ = 0;
  std::array<std::vector<Candidate>, kLanes> ties_;
  std::array<std::vector<const Primitive*>, 2> compared_;
};

}  // namespace nr
