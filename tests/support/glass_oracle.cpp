#include "support/glass_oracle.h"

#include <algorithm>
#include <set>

namespace nr::test {
namespace {

/// Faces that are nearer than this count as touching.
constexpr double kStep = 1e-8;
/// A ray that starts inside glass may be trapped for ever.
constexpr int kMostTrapped = 300;

const Phong& phong_of(const Material* material) {
  return std::get<Phong>(material->look);
}

struct Step {
  bool shows = false;
  Color tint = grey(1);
  double index_before = 1;
  double index_after = 1;
};

/// A solid's face tints where its material begins, ends, or begins or ends to be the innermost.
Step step_across(const Oracle& shapes, Point point, Vector along) {
  const std::array<std::vector<std::size_t>, 2> sides{shapes.solids_at(point - kStep * along),
                                                      shapes.solids_at(point + kStep * along)};
  std::array<std::set<const Material*>, 2> bodies;
  std::array<const Material*, 2> innermost{};
  std::set<const Material*> crossed;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::size_t solid : sides[side]) {
      const Material* material = shapes.copies()[solid].material;
      innermost[side] = bodies[side].empty() ? material : innermost[side];
      bodies[side].insert(material);
      if (std::count(sides[1 - side].begin(), sides[1 - side].end(), solid) == 0) {
        crossed.insert(material);
      }
    }
  }
  Step step;
  step.shows = innermost[0] != innermost[1];
  for (const Material* material : crossed) {
    if (bodies[0].contains(material) != bodies[1].contains(material) ||
        (innermost[0] == material) != (innermost[1] == material)) {
      step.tint = step.tint * phong_of(material).transparent;
    }
  }
  step.index_before = innermost[0] != nullptr ? phong_of(innermost[0]).refraction_index : 1;
  step.index_after = innermost[1] != nullptr ? phong_of(innermost[1]).refraction_index : 1;
  return step;
}

/// A unit normal on the side that the ray goes to.
Vector onward_normal(const OracleHit& hit, const Ray& ray) {
  return std::copysign(1.0, dot(hit.outward, ray.direction)) * as_vector(hit.outward);
}

/// It stays on its line, since a sideways error would grow with each bounce.
Ray beyond(Point point, Vector direction, Vector normal) {
  return {point + kStep / std::abs(dot(direction, normal)) * direction, direction};
}

/// A matt face that a glass one touches hides it, so this looks a little further.
std::optional<OracleHit> first_seen(const Oracle& shapes, const Ray& ray) {
  std::optional<OracleHit> hit = shapes.closest(ray);
  if (hit) {
    const std::optional<OracleHit> matt = shapes.closest(
        ray, [](const Material* material) { return is_black(phong_of(material).transparent); });
    hit = matt && matt->t < hit->t + kStep ? matt : hit;
  }
  return hit;
}

Color light_reaching(const Oracle& shapes, Point point, Point light) {
  Color left = grey(1);
  while (!is_black(left)) {
    const Ray ray{point, unit(light - point)};
    const std::optional<OracleHit> hit = first_seen(shapes, ray);
    if (!hit || hit->t > length(light - point)) {
      break;
    }
    const Vector onward = onward_normal(*hit, ray);
    const bool is_glass = !is_black(phong_of(hit->material).transparent);
    left = is_glass ? left * step_across(shapes, ray.at(hit->t), onward).tint : Color{};
    point = beyond(ray.at(hit->t), ray.direction, onward).origin;
  }
  return left;
}

}  // namespace

Color GlassOracle::color_of(Ray ray, int bounces, int depth) const {
  const std::optional<OracleHit> hit = first_seen(shapes, ray);
  if (!hit) {
    return background;
  }
  const Point point = ray.at(hit->t);
  const Vector onward = onward_normal(*hit, ray);
  if (const Phong& phong = phong_of(hit->material); is_black(phong.transparent)) {
    return std::max(-dot(onward, unit(light - point)), 0.0) * phong.diffuse *
           light_reaching(shapes, point - kStep * onward, light);
  }
  const Step step = step_across(shapes, point, onward);
  if (!step.shows) {
    return step.tint * color_of(beyond(point, ray.direction, onward), bounces, depth);
  }
  if (bounces == 0 || depth == kMostTrapped) {
    return {};
  }
  // Snell's law scales the part of the direction that lies along the surface.
  const Vector along = across(ray.direction, onward);
  const Vector bent = step.index_before / step.index_after * along;
  const bool passes = length(bent) < 1;
  const Vector next =
      passes ? bent + std::sqrt(1 - dot(bent, bent)) * onward : 2 * along - ray.direction;
  return step.tint *
         color_of(beyond(point, next, onward), passes ? bounces - 1 : bounces, depth + 1);
}

}  // namespace nr::test
