#include "formats/inventor/coin/primitives.h"

#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/nodes/SoNodes.h>

namespace nr::coin {
namespace {

/// Inventor and VRML 2 give these fields the same names.
double size_of(SoNode& shape, const char* field) {
  return std::abs(as<SoSFFloat>(shape.getField(field))->getValue());
}

std::vector<PaintedPrimitive> round_parts(Cone cone, const Facets& facets) {
  std::array<std::optional<Paint>, 3> paints;
  for (const auto& [a, b, c] : facets.triangles) {
    const bool is_level = a.position.y == b.position.y && a.position.y == c.position.y;
    const Cone::Part cap = a.normal.y > 0 ? Cone::TopCap : Cone::BaseCap;
    paints[is_level ? cap : Cone::Side] = a.paint;
  }
  const auto& [side, base, top] = paints;
  cone.has_caps = side == base && (side == top || cone.top_radius == 0);
  std::vector<PaintedPrimitive> parts;
  if (side) {
    parts.push_back({cone, *side});
  }
  if (base && !(side && cone.has_caps)) {
    parts.push_back({Disk{cone.base, {0, -1, 0}, cone.base_radius}, *base});
  }
  if (top && !(side && cone.has_caps)) {
    parts.push_back({Disk{cone.top, {0, 1, 0}, cone.top_radius}, *top});
  }
  return parts;
}

}  // namespace

std::vector<PaintedPrimitive> primitives_of(SoNode& shape, const Facets& facets) {
  const Paint paint = facets.triangles[0][0].paint;
  if (is<SoSphere, SoVRMLSphere>(shape)) {
    return {{Sphere{{}, size_of(shape, "radius")}, paint}};
  }
  if (is<SoCube, SoVRMLBox>(shape)) {
    if (std::ranges::any_of(facets.triangles,
                            [&](const auto& corners) { return corners[0].paint != paint; })) {
      return {};
    }
    const Point corner = facets.triangles[0][0].position;
    const Vector half{std::abs(corner.x), std::abs(corner.y), std::abs(corner.z)};
    return {{Box{as_point(-half), as_point(half)}, paint}};
  }
  const bool is_cone = is<SoCone, SoVRMLCone>(shape);
  if (!is_cone && !is<SoCylinder, SoVRMLCylinder>(shape)) {
    return {};
  }
  const double radius = size_of(shape, is_cone ? "bottomRadius" : "radius");
  const double half = size_of(shape, "height") / 2;
  return round_parts({{0, -half, 0}, {0, half, 0}, radius, is_cone ? 0 : radius}, facets);
}

}  // namespace nr::coin
