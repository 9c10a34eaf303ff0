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

/// A ray that only touches a torus has a root there too, but does not cross it.
void drop_touches(const Torus& torus, const Ray& ray, std::vector<Crossing>& crossings) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    const bool is_inside_after =
        i + 1 < crossings.size() && torus.holds(ray.at((crossings[i].t + crossings[i + 1].t) / 2));
    if (is_inside_after != (kept % 2 == 1)) {
      crossings[kept++] = crossings[i];
    }
  }
  crossings.resize(kept);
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
  if constexpr (kIsTorus) {
    drop_touches(shape, ray, crossings);
  }
  crossings.resize(crossings.size() / 2 * 2);
}

/// Returns whether the ray passes to the left of an edge. The test is exact, and a ray that meets
/// the edge is moved aside by an infinitesimal (Edelsbrunner and Mücke 1990). So of the triangles
/// that share an edge or a vertex, the ray crosses just those that a ray beside it would.
bool is_left_of(const ProjectedTriangle& flat, std::size_t a, std::size_t b) {
  const auto& [xs, ys, is_mirrored] = flat;
  const auto lost_in = [](double x, double y) { return std::fma(x, y, -(x * y)); };
  double side = flat.edge(a, b);
  side = side != 0 ? side : lost_in(xs[a], ys[b]) - lost_in(ys[a], xs[b]);
  side = side != 0 ? side : ys[a] - ys[b];
  return (side != 0 ? side : xs[b] - xs[a]) > 0;
}

/// Returns whether the ray crosses the triangle from the front, or nothing if it misses.
std::optional<bool> crosses_front(const Ray& ray, const Triangle& triangle) {
  const ProjectedTriangle flat = project_along(ray, triangle.vertices);
  for (const bool is_anticlockwise : {true, false}) {
    const std::size_t second = is_anticlockwise ? 1 : 2;
    if (is_left_of(flat, 0, second) && is_left_of(flat, second, 3 - second) &&
        is_left_of(flat, 3 - second, 0)) {
      return is_anticlockwise == flat.is_mirrored;
    }
  }
  return std::nullopt;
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
      if (const std::optional<bool> is_front = crosses_front(ray, triangle)) {
        const double found = triangle.intersect(ray, -kInfinity).t;
        const double t = std::isnan(found) ? within_corners(ray, 0, triangle.vertices) : found;
        const LocalSurface surface = triangle.surface({});
        crossings.push_back({t, crossing_error(rounded, t, surface.outward, surface.size),
                             part | (*is_front ? kEntersSolid : 0)});
      }
    }
  }
}

/// A point is inside where the mesh winds round it, which is counted from the ray's far end.
/// Faces that coincide are crossed at once.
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
    int before = winding;
    for (; i < crossings.size() && first.t - crossings[i].t <= first.error + crossings[i].error;
         ++i) {
      before += crossings[i].part < kEntersSolid ? 1 : -1;
      std::optional<Crossing>& alike = by_way[crossings[i].part / kEntersSolid];
      alike = alike && alike->error <= crossings[i].error ? alike : crossings[i];
    }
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
