#include "scene/shapes/rounded_box.h"

#include <fmt/format.h>

#include "scene/shapes/sphere.h"

namespace nr {
namespace {

Point nearest_in(const Bounds& box, Point point) {
  const auto along = [&](std::size_t i) { return std::clamp(point[i], box.min[i], box.max[i]); };
  return {along(0), along(1), along(2)};
}

/// Along `piece`, one face, edge or corner of the core is nearest to the ray. Without the axes that
/// this feature runs along, the surface around it is a sphere. An empty result leaves before it
/// enters.
Interval interval_near(const Bounds& core, double radius, const Ray& ray, Interval piece) {
  const Point middle = ray.origin + (piece.enter + piece.leave) / 2 * ray.direction;
  const Point nearest = nearest_in(core, middle);
  const auto across_feature = [&](Vector v) {
    const auto along = [&](std::size_t i) { return middle[i] != nearest[i] ? v[i] : 0; };
    return Vector{along(0), along(1), along(2)};
  };
  const Vector offset = across_feature(ray.origin - nearest);
  const Vector direction = across_feature(ray.direction);
  constexpr Interval kNever{kInfinity, -kInfinity};
  if (dot(direction, direction) < std::numeric_limits<double>::min()) {
    return length(offset) <= radius ? piece : kNever;
  }
  const Interval ball = Sphere{{}, radius}.interval({as_point(offset), direction});
  return std::isnan(ball.enter)
             ? kNever
             : Interval{std::max(ball.enter, piece.enter), std::min(ball.leave, piece.leave)};
}

}  // namespace

std::variant<Box, RoundedBox> RoundedBox::read(FieldReader& fields, std::string_view word) {
  constexpr double kRounding = 1e-14;
  const Box box = Box::read(fields, word);
  const double radius = fields.length("round", 0);
  const Vector size = box.max - box.min;
  const double most = std::min({size.x, size.y, size.z}) / 2;
  // A box may grow from nothing, and its edges then grow with it.
  if (radius > most + kRounding * (magnitude(box.min) + magnitude(box.max)) &&
      !fields.depends_on_time()) {
    fields.error("round",
                 fmt::format("'round' is {:g}, but can be at most {:g}, half of the shortest side",
                             radius, most));
  }
  if (radius == 0 || most == 0) {
    return box;
  }
  return RoundedBox{box, std::min(radius, most)};
}

Bounds RoundedBox::core() const {
  // Where the core is flat, rounding may swap these two.
  const Vector inset{radius, radius, radius};
  Bounds core;
  core.include(box.min + inset);
  core.include(box.max - inset);
  return core;
}

// This and the volume are Steiner's formula.
double RoundedBox::area() const {
  const auto [x, y, z] = core().size();
  return 2 * (x * y + y * z + z * x) + 2 * kPi * radius * (x + y + z + 2 * radius);
}

std::optional<double> RoundedBox::volume() const {
  const auto [x, y, z] = core().size();
  return x * y * z + 2 * radius * (x * y + y * z + z * x) +
         kPi * radius * radius * (x + y + z + 4 * radius / 3);
}

Bounds RoundedBox::bounds(const Affine& m) const {
  const Bounds moved = m * core();
  const Vector reach = 0.5 * ball_bounds({m.rows, {}}, {}, radius).size();
  return {moved.min - reach, moved.max + reach};
}

// The core's six planes cut the ray into pieces. The shape is convex, so the ray is inside from its
// first entry in any piece to its last exit.
ShapeHit RoundedBox::intersect(const Ray& ray, double t_min) const {
  const auto slab = [&](Point min, Point max, std::size_t axis) {
    return interval_between(min[axis], max[axis], ray.origin[axis], ray.direction[axis]);
  };
  Interval outer{-kInfinity, kInfinity};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Interval own = slab(box.min, box.max, axis);
    outer = {std::max(outer.enter, own.enter), std::min(outer.leave, own.leave)};
  }
  if (!(outer.enter <= outer.leave && std::isfinite(outer.leave))) {
    return {};
  }
  const Bounds inner = core();
  std::array<double, 8> cuts{outer.enter, outer.leave};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Interval own = slab(inner.min, inner.max, axis);
    cuts[2 * axis + 2] = std::clamp(own.enter, outer.enter, outer.leave);
    cuts[2 * axis + 3] = std::clamp(own.leave, outer.enter, outer.leave);
  }
  std::ranges::sort(cuts);
  Interval whole{kInfinity, -kInfinity};
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i - 1] == cuts[i]) {
      continue;
    }
    const Interval part = interval_near(inner, radius, ray, {cuts[i - 1], cuts[i]});
    if (part.enter <= part.leave) {
      whole = {std::min(whole.enter, part.enter), std::max(whole.leave, part.leave)};
    }
  }
  if (whole.enter > whole.leave) {
    return {};
  }
  return {whole.enter >= t_min ? whole.enter : whole.leave};
}

LocalSurface RoundedBox::surface(const ShapePoint& at) const {
  const Vector offset = at.point - nearest_in(core(), at.point);
  // A radius may be smaller than the point's rounding error.
  const Vector outward = offset != Vector{} ? offset : as_vector(box.surface(at).outward);
  return surface_facing(outward, magnitude(box.min) + magnitude(box.max));
}

TexturePlace RoundedBox::texture_place(const ShapePoint& at, Vector outward) const {
  Vector face;
  for (const Vector axis : Affine{}.rows) {
    if (std::abs(dot(outward, axis)) == magnitude(outward)) {
      face = std::copysign(1.0, dot(outward, axis)) * axis;
    }
  }
  return box.texture_place(at, face);
}

}  // namespace nr
