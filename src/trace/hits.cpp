#include "trace/hits.h"

#include <algorithm>

namespace nr {

void Hits::list_items(const Visit& place, std::vector<const Item*>& items) const {
  items.clear();
  items.push_back(place.item);
  for (std::uint32_t at = place.outer; at != kNoIndex; at = visits_[at].outer) {
    items.push_back(visits_[at].item);
  }
  std::reverse(items.begin(), items.end());
}

// The first items that differ lie in one level's list, so their addresses are in written order.
bool Hits::is_written_before(std::uint32_t part, const Visit& offered, std::size_t lane) {
  list_items(offered, compared_[0]);
  list_items(place(lane), compared_[1]);
  return compared_[0] == compared_[1] ? part < parts_[lane] : compared_[0] < compared_[1];
}

}  // namespace nr
