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
  void start(const RayPacket& packet) {
    packet_ = &packet;
    limit_ = packet.t_max;
    found_ = 0;
    visits_.clear();
  }

  const RayPacket& packet() const { return *packet_; }
  LaneMask found() const { return found_; }
  /// Nothing beyond it can be the answer.
  const PerLane<double>& limit() const { return limit_; }
  const Crossing& crossing(std::size_t lane) const { return best_[lane].crossing; }
  const Visit& place(std::size_t lane) const { return best_[lane].place; }
  const Visit& visit(std::uint32_t index) const { return visits_[index]; }

  /// Notes that rays go into the level of `place.item`. Returns the `outer` for what is in there.
  std::uint32_t enter(const Visit& place) {
    visits_.push_back(place);
    return static_cast<std::uint32_t>(visits_.size() - 1);
  }

  bool is_in_range(std::size_t lane, double t) const {
    return t >= packet_->t_min[lane] && t <= limit_[lane];
  }

  void block(LaneMask lanes) { found_ |= lanes; }

  /// Takes a crossing that is in range. Of two that rounding cannot tell apart, such as faces in
  /// one plane, the one written first wins.
  void offer(std::size_t lane, const Crossing& crossing, const Visit& place) {
    const double tie = tie_width(packet_->rays[lane].origin, crossing.t);
    const Best offered{crossing, place};
    const bool is_tied =
        (found_ & lane_bit(lane)) != 0 && crossing.t >= best_[lane].crossing.t - tie;
    if (!is_tied || is_written_before(offered, best_[lane])) {
      best_[lane] = offered;
      limit_[lane] = std::min(crossing.t + tie, packet_->t_max[lane]);
      found_ |= lane_bit(lane);
    }
  }

  /// The items from the top of the world down to `place`.
  void list_items(const Visit& place, std::vector<const Item*>& items) const;

 private:
  struct Best {
    Crossing crossing;
    Visit place;
  };

  static double tie_width(Point origin, double t) {
    return 0x1p-46 * (magnitude(origin) + std::abs(t));
  }
  bool is_written_before(const Best& a, const Best& b);

  PerLane<double> limit_{};
  PerLane<Best> best_{};
  const RayPacket* packet_ = nullptr;
  LaneMask found_ = 0;
  std::vector<Visit> visits_;
  std::array<std::vector<const Item*>, 2> compared_;
};

}  // namespace nr
