// The best hit so far for each lane of a packet.
#pragma once

#include <vector>

#include "base/limits.h"
#include "trace/crossing.h"
#include "trace/level.h"
#include "trace/packet.h"

namespace nr {

/// An item, and the visit to the level that holds it. Visits lead back to the top of the world.
struct Visit {
  const Item* item = nullptr;
  std::uint32_t outer = kNoIndex;
};

enum class Goal {
  Closest,
  Any,  ///< Only `found` is set.
};

/// The best hit of each lane. SIMD code sets several at once, so each field is 64 bits wide.
struct BestHits {
  PerLane<double> t{};            ///< Infinite until there is a hit.
  PerLane<double> limit{};        ///< Nothing beyond it can be the answer.
  PerLane<std::uint64_t> item{};  ///< Its address.
  PerLane<std::uint64_t> outer_and_part{};
  PerLane<double> origin_size{};
};

/// Two distances count as equal within this share of the ray's numbers.
constexpr double kTieShare = 0x1p-46;

inline std::uint64_t address_of(const Item* item) {
  return std::bit_cast<std::uintptr_t>(item);
}
constexpr std::uint64_t outer_and_part(std::uint32_t outer, std::uint32_t part) {
  return std::uint64_t{outer} << 32U | part;
}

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
    return {std::bit_cast<const Item*>(static_cast<std::uintptr_t>(best_.item[lane])),
            static_cast<std::uint32_t>(best_.outer_and_part[lane] >> 32U)};
  }

  /// Notes that rays go into the level of `place.item`. Returns the `outer` for what is in there.
  std::uint32_t enter(Visit place) {
    Visit& noted = visits_.emplace_back();
    noted.item = place.item;
    noted.outer = place.outer;
    return static_cast<std::uint32_t>(visits_.size() - 1);
  }

  /// Each of these lanes meets a shape, a level or a mesh's leaf, at or below `item`. Where
  /// instances
  /// overlap no BVH can cull them, so this is what ends the search.
  void count_tests(LaneMask lanes, const Item* item) {
    tests_left_ -= std::popcount(lanes);
    if (tests_left_ < 0) {
      refuse_tests(item);
    }
  }

  bool is_in_range(std::size_t lane, double t) const {
    const bool is_far_enough = t >= packet_->t_min[lane];
    const bool is_near_enough = t <= limit()[lane];
    return is_far_enough && is_near_enough;
  }
  void mark(LaneMask lanes) { found_ |= lanes; }

  /// Takes a crossing that is in range. Of two that rounding cannot tell apart, such as faces in
  /// one plane, an opaque one wins, and then the one written first.
  [[gnu::always_inline]] void offer(std::size_t lane, Crossing crossing, Visit place) {
    const double tie_width = kTieShare * (best_.origin_size[lane] + std::abs(crossing.t));
    if (crossing.t < best_.t[lane] - tie_width || wins_tie(crossing.part, place, lane)) {
      best_.t[lane] = crossing.t;
      best_.limit[lane] = std::min(crossing.t + tie_width, double{packet_->t_max[lane]});
      best_.item[lane] = address_of(place.item);
      best_.outer_and_part[lane] = outer_and_part(place.outer, crossing.part);
      found_ |= lane_bit(lane);
    }
  }

  /// The items from the top of the world down to `place`.
  void list_items(const Visit& place, std::vector<const Item*>& items) const;

 private:
  [[noreturn, gnu::cold]] static void refuse_tests(const Item* item);
  /// Against the lane's best so far.
  [[gnu::cold]] bool wins_tie(std::uint32_t offered_part, Visit offered, std::size_t lane);

  BestHits best_;
  const RayPacket* packet_ = nullptr;
  const PerLane<double>* limit_ = nullptr;
  LaneMask found_ = 0;
  std::int64_t most_tests_ = limit_of(Limit::Tests) * std::int64_t{kLanes};
  std::int64_t tests_left_ = 0;
  std::vector<Visit> visits_;
  std::array<std::vector<const Item*>, 2> compared_;
};

}  // namespace nr
