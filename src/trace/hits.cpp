#include "trace/hits.h"

#include "base/diagnostic.h"
#include "trace/lane_loops.h"

#include <algorithm>

namespace nr {
namespace {

/// Whether a ray may go on through the shape at the end of these items.
bool lets_rays_through(const std::vector<const Item*>& items) {
  const auto painted = std::find_if(items.rbegin(), items.rend(),
                                    [](const Item* item) { return item->material != nullptr; });
  return painted != items.rend() &&
         ((*painted)->material->has_transparent || (*painted)->material->has_shadowless ||
          (*painted)->material->has_holes);
}

}  // namespace

void Hits::start(const RayPacket& packet, Goal goal) {
  packet_ = &packet;
  tests_left_ = most_tests_;
  found_ = 0;
  if (goal == Goal::Any) {
    limit_ = &packet.t_max;
    return;
  }
  limit_ = &best_.limit;
  visits_.clear();
  for_lanes(packet.active, [this, &packet](std::size_t lane) NESTRAY_LANE_CODE {
    best_.limit[lane] = packet.t_max[lane];
    best_.t[lane] = kInfinity;
    best_.origin_size[lane] = magnitude(packet.rays.origin[lane]);
  });
}

void Hits::refuse_tests(const Item* item) {
  fail(item != nullptr ? item->node->span() : Span{},
       "so much overlaps here that one ray meets more shapes than " + limit_text(Limit::Tests) +
           "; move the instances apart, or use fewer");
}

void Hits::list_items(const Visit& place, std::vector<const Item*>& items) const {
  items.clear();
  items.push_back(place.item);
  for (std::uint32_t at = place.outer; at != kNoIndex; at = visits_[at].outer) {
    items.push_back(visits_[at].item);
  }
  std::reverse(items.begin(), items.end());
}

// A ray that goes on starts beyond both surfaces, so the opaque one has to win: or glass standing
// on a floor would be a hole in it.
bool Hits::wins_tie(std::uint32_t offered_part, Visit offered, std::size_t lane) {
  list_items(offered, compared_[0]);
  list_items(place(lane), compared_[1]);
  if (lets_rays_through(compared_[0]) != lets_rays_through(compared_[1])) {
    return lets_rays_through(compared_[1]);
  }
  // The first items that differ lie in one level's list, so their addresses are in written order.
  if (compared_[0] != compared_[1]) {
    return compared_[0] < compared_[1];
  }
  return written_part(*offered.item, offered_part) < written_part(*offered.item, part(lane));
}

}  // namespace nr
