// The best hit so far for each lane of a packet.
#pragma once

#include <vector>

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

class Hits {
 public:
  void start(const RayPacket& packet, Goal goal);

  const RayPacket& packet() const { return *packet_; }
  LaneMask found() const { return found_; }
  /// Nothing beyond it can be the answer.
  const PerLane<double>& limit() const { return *limit_; }
  const PerLane<double>& distances() const { return t_; }
  const PerLane<const Item*>& items() const { return items_; }
  std::uint32_t part(std::size_t lane) const { return parts_[lane]; }
  Visit place(std::size_t lane) const { return {items_[lane], outers_[lane]}; }

  /// Notes that rays go into the level of `place.item`. Returns the `outer` for what is in there.
  std::uint32_t enter(const Visit& place) {
    visits_.push_back(place);
    return static_cast<std::uint32_t>(visits_.size() - 1);
  }

  bool is_in_range(std::size_t lane, double t) const {
    return t >= packet_->t_min[lane] && t <= limit()[lane];
  }

  void mark(LaneMask lanes) { found_ |= lanes; }

  /// Takes a crossing that is in range. Of two that rounding cannot tell apart, such as faces in
  /// one plane, an opaque one wins, and then the one written first.
  [[gnu::always_inline]] void offer(std::size_t lane, Crossing crossing, Visit place) {
    if (crossing.t < t_[lane] - tie_width(lane, crossing.t) ||
        wins_tie(crossing.part, place, lane)) {
      set_distance(lane, crossing.t);
      set_place(lane, crossing.part, place);
      found_ |= lane_bit(lane);
    }
  }

  // A lane's first hit needs no comparing, so a loop over lanes may set it with these and `mark`.

  [[gnu::always_inline]] void set_distance(std::size_t lane, double t, bool is_taken = true) {
    const double limit = std::min(t + tie_width(lane, t), double{packet_->t_max[lane]});
    const double old_t = t_[lane];
    const double old_limit = own_limit_[lane];
    t_[lane] = is_taken ? t : old_t;
    own_limit_[lane] = is_taken ? limit : old_limit;
  }
  [[gnu::always_inline]] void set_place(std::size_t lane, std::uint32_t part, Visit place) {
    items_[lane] = place.item;
    outers_[lane] = place.outer;
    parts_[lane] = part;
  }

  /// The items from the top of the world down to `place`.
  void list_items(const Visit& place, std::vector<const Item*>& items) const;

 private:
  [[gnu::always_inline]] double tie_width(std::size_t lane, double t) const {
    return 0x1p-46 * (origin_size_[lane] + std::abs(t));
  }
  /// Against the lane's best so far.
  [[gnu::cold]] bool wins_tie(std::uint32_t part, Visit offered, std::size_t lane);

  PerLane<double> own_limit_{};
  PerLane<double> origin_size_{};
  PerLane<double> t_{};  ///< Infinite until there is a hit.
  PerLane<const Item*> items_{};
  PerLane<std::uint32_t> outers_{};
  PerLane<std::uint32_t> parts_{};
  const RayPacket* packet_ = nullptr;
  const PerLane<double>* limit_ = nullptr;
  LaneMask found_ = 0;
  std::vector<Visit> visits_;
  std::array<std::vector<const Item*>, 2> compared_;
};

}  // namespace nr
