#include "tessellation/prototypes.h"

namespace nr {
namespace {

/// Rounded, so that the copies of one shape at several sizes find the same prototype.
std::array<double, 4> proportions_of(double first, double second, double third = 0,
                                     double fourth = 0) {
  const auto share = [&](double part) {
    constexpr int kBits = 30;
    int exponent = 0;
    const double digits = std::frexp(part / std::max({first, second, third, fourth}), &exponent);
    return std::ldexp(std::round(std::ldexp(digits, kBits)), exponent - kBits);
  };
  return {share(first), share(second), share(third), share(fourth)};
}

/// It turns a texture as the tracer does.
Affine standing_on(Point base, Vector unit_axis, double radius, double height) {
  const Tangents tangents = tangents_of(unit_axis);
  return from_columns(radius * tangents.first, height * unit_axis, -radius * tangents.second, base);
}

std::optional<PlacedPrototype> prototype_for(const Sphere& sphere) {
  return PlacedPrototype{{PrototypeKind::Sphere},
                         standing_on(sphere.center, {0, 1, 0}, sphere.radius, sphere.radius)};
}

std::optional<PlacedPrototype> prototype_for(const Box& box) {
  const Vector size = box.max - box.min;
  const auto has_side = [&](std::size_t axis) { return size[axis] > 0 ? 1 : 0; };
  if (has_side(0) + has_side(1) + has_side(2) < 2) {
    return std::nullopt;
  }
  // A box with no thickness is still drawn, but no course can invert a scale of 0.
  const auto side = [&](std::size_t axis) {
    return size[axis] > 0 ? size[axis] : 1e-6 * magnitude(size);
  };
  return PlacedPrototype{
      {PrototypeKind::Box},
      translation(as_vector(box.min) + 0.5 * size) * scaling({side(0), side(1), side(2)})};
}

std::optional<PlacedPrototype> prototype_for(const RoundedBox& box) {
  const Bounds core = box.core();
  const Vector sides = core.size();
  const double size = std::max(box.radius, magnitude(sides));
  return PlacedPrototype{
      {PrototypeKind::RoundedBox, proportions_of(box.radius, sides.x, sides.y, sides.z)},
      translation(as_vector(core.center())) * scaling({size, size, size})};
}

std::optional<PlacedPrototype> prototype_for(const Cone& cone) {
  const Vector axis = cone.top - cone.base;
  const double radius = std::max(cone.base_radius, cone.top_radius);
  return PlacedPrototype{{cone.has_caps ? PrototypeKind::Cone : PrototypeKind::Tube,
                          proportions_of(cone.base_radius, cone.top_radius)},
                         standing_on(cone.base, unit(axis), radius, length(axis))};
}

std::optional<PlacedPrototype> prototype_for(const Capsule& capsule) {
  if (capsule.radius == 0) {
    return std::nullopt;
  }
  const Vector axis = capsule.top - capsule.base;
  const double size = std::max(capsule.radius, length(axis));
  return PlacedPrototype{{PrototypeKind::Capsule, proportions_of(capsule.radius, length(axis))},
                         standing_on(capsule.base, unit(axis), size, size)};
}

std::optional<PlacedPrototype> prototype_for(const Disk& disk) {
  return PlacedPrototype{
      {PrototypeKind::Disk},
      standing_on(disk.center, as_vector(disk.normal), disk.radius, disk.radius)};
}

/// It becomes the top of a very thin box, which lays a texture in the same way.
std::optional<PlacedPrototype> prototype_for(const Rectangle& rectangle) {
  const Vector thickness = 1e-6 * magnitude(rectangle.u + rectangle.v) * rectangle.normal();
  return PlacedPrototype{{PrototypeKind::Box},
                         from_columns(2 * rectangle.u, thickness, -2 * rectangle.v,
                                      rectangle.center - 0.5 * thickness)};
}

std::optional<PlacedPrototype> prototype_for(const Torus& torus) {
  if (torus.minor == 0) {
    return std::nullopt;
  }
  const double size = std::max(torus.major, torus.minor);
  return PlacedPrototype{{PrototypeKind::Torus, proportions_of(torus.major, torus.minor)},
                         standing_on(torus.center, {0, 1, 0}, size, size)};
}

std::optional<PlacedPrototype> prototype_for(const Triangle& triangle) {
  const Vector x = triangle.vertices[1] - triangle.vertices[0];
  const Vector y = triangle.vertices[2] - triangle.vertices[0];
  return PlacedPrototype{{PrototypeKind::Triangle},
                         from_columns(x, y, length(x) * unit(cross(x, y)), triangle.vertices[0])};
}

std::optional<PlacedPrototype> prototype_for(const Plane& /*plane*/) {
  return std::nullopt;
}

std::optional<PlacedPrototype> prototype_for(const MeshShape& /*mesh*/) {
  return std::nullopt;
}

}  // namespace

std::optional<PlacedPrototype> prototype_of(const Shape& shape) {
  const auto instance = std::visit([](const auto& kind) { return prototype_for(kind); }, shape);
  return instance && inverse(instance->local_from_prototype) ? instance : std::nullopt;
}

std::string_view name_of(const Prototype& prototype) {
  constexpr std::array<std::string_view, 9> kNames{
      "sphere", "box", "cone", "tube", "capsule", "disk", "torus", "triangle", "rounded-box"};
  const bool is_cylinder =
      prototype.kind == PrototypeKind::Cone && prototype.proportions[0] == prototype.proportions[1];
  return is_cylinder ? "cylinder" : kNames[static_cast<std::size_t>(prototype.kind)];
}

}  // namespace nr
