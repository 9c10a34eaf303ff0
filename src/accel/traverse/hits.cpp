#include "accel/traverse/hits.h"

#include "accel/lane_loops.h"
#include "base/diagnostic.h"

#include <algorithm>

namespace nr {
namespace {

/// Two distances are equal, as far as rounding can tell, within this share of a tie's width.
constexpr double kEqualShare = 0x1p-8;

/// Whether a ray may go on through this part of the shape at the end of these primitives.
bool lets_rays_through(const std::vector<const Primitive*>& primitives, std::uint32_t part) {
  const Primitive& last = *primitives.back();
  const Material* material = own_material(*last.node->shape(), written_part(last, part));
  for (auto primitive = primitives.rbegin(); material == nullptr && primitive != primitives.rend();
       ++primitive) {
    material = (*primitive)->material;
  }
  const SeeThrough through = material != nullptr ? material->see_through : SeeThrough{};
  return through.transmits || through.is_shadowless || through.has_holes;
}

}  // namespace

LaneMask lanes_near(const Sphere& ball, const RayLanes& rays, const PerLane<double>& t_min,
                    LaneMask lanes) {
  const LaneMask misses = for_lanes(lanes, [&, ball](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector to_center = ball.center - rays.origin[lane];
    const Vector direction = rays.direction[lane];
    const double ahead = dot(to_center, direction);
    const double ahead_or_zero = ((t_min[lane] >= 0) & (ahead < 0)) ? 0 : ahead;
    // The factor outweighs the rounding in this difference of squares.
    const double outside = (1 - 0x1p-40) * dot(to_center, to_center) - ball.radius * ball.radius;
    return outside * dot(direction, direction) > ahead_or_zero * ahead_or_zero;
  });
  return lanes & ~misses;
}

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
  tied_ = 0;
  for_lanes(packet.active, [this, &packet](std::size_t lane) NESTRAY_LANE_CODE {
    best_.limit[lane] = packet.t_max[lane];
    best_.t[lane] = kInfinity;
    best_.origin_size[lane] = magnitude(packet.rays.origin[lane]);
  });
}

void Hits::refuse_tests(const Primitive* primitive) {
  fail(primitive != nullptr ? primitive->node->span() : Span{},
       "so much overlaps here that one ray meets more shapes than " + limit_text(Limit::Tests) +
           "; move the instances apart, or use fewer");
}

void Hits::list_primitives(const Visit& place, std::vector<const Primitive*>& primitives) const {
  primitives.clear();
  primitives.push_back(place.primitive);
  for (std::uint32_t at = place.outer; at != kNoIndex; at = visits_[at].outer) {
    primitives.push_back(visits_[at].primitive);
  }
  std::reverse(primitives.begin(), primitives.end());
}

bool Hits::settle_tie(std::size_t lane, Candidate offered) {
  if ((tied_ & lane_bit(lane)) == 0) {
    ties_[lane].clear();
    tied_ |= lane_bit(lane);
  }
  const bool wins = wins_tie(lane, offered);
  ties_[lane].push_back(wins ? closest(lane) : offered);
  return wins;
}

// A ray that goes on starts beyond both surfaces, so the opaque one has to win: or glass standing
// on a floor would be a hole in it.
bool Hits::wins_tie(std::size_t lane, const Candidate& offered) {
  // A light set into a ceiling shines, and so must be seen.
  const bool is_light = as_area_light(offered.place.primitive->material) != nullptr;
  if (is_light != (as_area_light(place(lane).primitive->material) != nullptr)) {
    return is_light;
  }
  list_primitives(offered.place, compared_[0]);
  list_primitives(place(lane), compared_[1]);
  const bool is_best_clear = lets_rays_through(compared_[1], part(lane));
  if (lets_rays_through(compared_[0], offered.part) != is_best_clear) {
    return is_best_clear;
  }
  if (std::abs(offered.t - best_.t[lane]) > kEqualShare * tie_width(lane, offered.t)) {
    return offered.t < best_.t[lane];
  }
  return is_written_before(offered, closest(lane));
}

bool Hits::is_written_before(const Candidate& a, const Candidate& b) {
  list_primitives(a.place, compared_[0]);
  list_primitives(b.place, compared_[1]);
  // The first primitives that differ lie in one aggregate's list, so their addresses are in written
  // order.
  if (compared_[0] != compared_[1]) {
    return compared_[0] < compared_[1];
  }
  return written_part(*a.place.primitive, a.part) < written_part(*a.place.primitive, b.part);
}

}  // namespace nr
