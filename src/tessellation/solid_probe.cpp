#include "tessellation/solid_probe.h"

#include <numeric>

#include "math/hash.h"

namespace nr {

SolidProbe::SolidProbe(const NodePtr& solid)
    : world_(make_node(Group{GroupKind::Group, false, {}, {{solid, nullptr}}})),
      aggregate_(world_.aggregate_of(*solid)),
      tracer_(world_, available_kernels().front(), Culling::None) {}

bool SolidProbe::holds(Point point, Vector any_direction) {
  const std::vector<Interval> inside = sweep_.intervals(*aggregate_, {point, any_direction}, 1);
  return !inside.empty() && inside.front().enter == 0;
}

double SolidProbe::length_inside(const Ray& ray) {
  double sum = 0;
  if (aggregate_ != nullptr) {
    for (const Interval inside : sweep_.intervals(*aggregate_, ray, SIZE_MAX)) {
      sum += inside.leave - inside.enter;
    }
  }
  return sum;
}

std::optional<std::uint64_t> SolidProbe::surface_near(Point point, Vector side, double distance) {
  packet_->add(0, {point + distance * side, -side}, 0, 2 * distance);
  if (tracer_.find_closest(*packet_) == 0) {
    return std::nullopt;
  }
  const Route route = tracer_.route(0);
  return std::accumulate(route.begin() + 1, route.end(), std::uint64_t{0}, hash_in);
}

bool SolidProbe::has_surface_around(Point point, Vector normal, double distance) {
  if (surface_near(point, normal, distance)) {
    return true;
  }
  // A facet may overhang the true edge, so the same ray is tried on each side of the point.
  const Tangents tangents = tangents_of(normal);
  for (const double first : {-distance, 0.0, distance}) {
    for (const double second : {-distance, 0.0, distance}) {
      const Vector aside = first * tangents.first + second * tangents.second;
      if (surface_near(point + aside, normal, distance) ||
          (aside != Vector{} && surface_near(point, unit(aside), distance))) {
        return true;
      }
    }
  }
  return false;
}

bool have_same_volume(SolidProbe& first, SolidProbe& second) {
  constexpr std::uint64_t kMostRays = 100'000;
  int hits_wanted = 1000;
  const Bounds box = first.box();
  const Vector size = box.size();
  double sum = 0;
  double difference = 0;
  double variance = 0;
  for (std::uint64_t i = 0; i < kMostRays && hits_wanted > 0 && !box.empty(); ++i) {
    const auto random = [&](std::uint64_t which) { return unit_interval(hash_in(4 * i, which)); };
    const auto along = [&](std::size_t axis) {
      return axis == i % 3 ? -size[axis] : random(axis) * size[axis];
    };
    // Each axis of the box is crossed in the same t, so that every ray stands for equal volume.
    const Ray ray{box.min + Vector{along(0), along(1), along(2)},
                  size[i % 3] * Affine{}.rows[i % 3]};
    if (size[i % 3] > 0) {
      const double own = first.length_inside(ray);
      const double change = second.length_inside(ray) - own;
      hits_wanted -= own > 0 || change > 0 ? 1 : 0;
      sum += own;
      difference += change;
      variance += change * change;
    }
  }
  return std::abs(difference) <= 0.02 * sum + 3 * std::sqrt(variance);
}

}  // namespace nr
