#include "accel/solids/crossings.h"

namespace nr {
namespace {

/// `normal` is a unit vector, and `size` that of the shape's own numbers. A ray that grazes a
/// surface crosses it at a less certain place.
double crossing_error(const RoundedRay& rounded, double t, Normal normal, double size) {
  constexpr double kShare = 0x1p-44;
  constexpr double kLeastCosine = 0x1p-26;
  const Vector direction = rounded.ray.direction;
  const double per_speed = 1 / magnitude(direction);
  const double cosine = std::abs(dot(normal, direction)) * per_speed;
  return kShare * (rounded.size + std::abs(t) * rounded.frames + size * per_speed) /
         (cosine > kLeastCosine ? cosine : kLeastCosine);
}

/// The half of space below the normal is inside.
bool cross_plane(const Plane& plane, const RoundedRay& rounded, std::vector<Crossing>& crossings) {
  const Ray& ray = rounded.ray;
  const double t = plane.intersect(ray, 0).t;
  if (std::isnan(t)) {
    return dot(plane.normal, ray.origin) < plane.offset;
  }
  crossings.push_back({t, crossing_error(rounded, t, plane.normal, std::abs(plane.offset))});
  return dot(plane.normal, ray.direction) > 0;
}

/// Every shape but the torus is convex.
template <class Kind>
void cross_shape(const Kind& shape, const RoundedRay& rounded, std::vector<Crossing>& crossings) {
  constexpr bool kIsTorus = std::is_same_v<Kind, Torus>;
  const Ray& ray = rounded.ray;
  for (double from = -kInfinity; crossings.size() < (kIsTorus ? 4U : 2U);) {
    const ShapeHit hit = shape.intersect(ray, from);
    if (std::isnan(hit.t)) {
      break;
    }
    const LocalSurface surface = shape.surface({ray.at(hit.t), hit.part, ray.direction});
    const double error = crossing_error(rounded, hit.t, surface.outward, surface.size);
    crossings.push_back({hit.t, error, hit.part});
    from = hit.t + 0x1p-52 * std::abs(hit.t) + std::numeric_limits<double>::min();
    if constexpr (kIsTorus) {
      // The search for its next root must start clear of the last.
      from += std::max(0x1p-36 * (shape.major + shape.minor) / magnitude(ray.direction), error);
    }
  }
  crossings.resize(crossings.size() / 2 * 2);
}

/// Lists each triangle that the ray passes from `from` on. `kEntersSolid` marks those that it meets
/// from the front.
void list_triangles(const Aggregate& mesh, const RoundedRay& rounded, double from,
                    std::vector<Crossing>& crossings) {
  const Ray& ray = rounded.ray;
  const FilterRay filter = filter_ray(mesh.bvh.frame, ray, from, kInfinity);
  std::array<BvhRef, kBvhDepth * kBvhWidth> waiting;
  std::size_t count = 0;
  if (mesh.has_bvh && filter.near <= filter.far) {
    waiting[count++] = mesh.bvh.root;
  }
  while (count > 0) {
    const BvhRef ref = waiting[--count];
    if ((ref & kLeaf) == 0) {
      for_children_entered(mesh.bvh.nodes[ref], filter,
                           [&](BvhRef child, float, float) { waiting[count++] = child; });
      continue;
    }
    const TriangleBlock& block = mesh.blocks[index_in(ref)];
    for (std::size_t slot = 0; slot < kBvhWidth; ++slot) {
      if (std::isnan(block.vertices[0][0][slot])) {
        continue;
      }
      const auto part = static_cast<std::uint32_t>(index_in(ref) * kBvhWidth + slot);
      const Triangle triangle{mesh.mesh->vertices_of(mesh.triangles[part])};
      if (const double t = triangle.intersect(ray, -kInfinity).t; !std::isnan(t)) {
        const LocalSurface surface = triangle.surface({});
        crossings.push_back({t, crossing_error(rounded, t, surface.outward, surface.size),
                             part | (dot(surface.outward, ray.direction) < 0 ? kEntersSolid : 0)});
      }
    }
  }
}

/// A point is inside where the mesh winds round it, which is counted from the ray's far end. A ray
/// through an edge hits both triangles, so those that coincide and face alike count once.
bool cross_mesh(const Aggregate& mesh, const RoundedRay& rounded, double from,
                std::vector<Crossing>& crossings) {
  list_triangles(mesh, rounded, from, crossings);
  std::ranges::sort(crossings, [](const Crossing& a, const Crossing& b) {
    return a.t != b.t ? a.t > b.t : a.part < b.part;
  });
  int winding = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0;
       i < crossings.size() && crossings[i].t + 4 * crossings[i].error >= from;) {
    std::array<std::optional<Crossing>, 2> by_way;
    const Crossing first = crossings[i];
    for (; i < crossings.size() && first.t - crossings[i].t <= first.error + crossings[i].error;
         ++i) {
      std::optional<Crossing>& alike = by_way[crossings[i].part / kEntersSolid];
      alike = alike && alike->error <= crossings[i].error ? alike : crossings[i];
    }
    const int before =
        winding + static_cast<int>(by_way[0].has_value()) - static_cast<int>(by_way[1].has_value());
    if ((before != 0) != (winding != 0)) {
      crossings[kept] = by_way[0].value_or(by_way[1].value_or(first));
      crossings[kept++].part &= ~kEntersSolid;
    }
    winding = before;
  }
  crossings.resize(kept);
  std::ranges::reverse(crossings);
  return winding != 0;
}

}  // namespace

bool find_crossings(const Primitive& primitive, const RoundedRay& in_aggregate, double from,
                    std::vector<Crossing>& crossings) {
  crossings.clear();
  if (const auto* plane = std::get_if<Plane>(&primitive.geometry)) {
    return cross_plane(*plane, in_aggregate, crossings);
  }
  if (const auto* sphere = std::get_if<Sphere>(&primitive.geometry)) {
    cross_shape(*sphere, in_aggregate, crossings);
    return false;
  }
  const RoundedRay local = in_aggregate.moved_by(*primitive.local_from_aggregate);
  if (const Aggregate* mesh = nested_aggregate(primitive)) {
    return cross_mesh(*mesh, local, from, crossings);
  }
  std::visit([&](const auto& shape) { cross_shape(shape, local, crossings); },
             *std::get<const Shape*>(primitive.geometry));
  return false;
}

}  // namespace nr
