// How a `Tracer` describes the hits that it has found.

#include <cassert>

#include <algorithm>
#include <span>

#include "accel/lane_loops.h"
#include "accel/tracer.h"
#include "accel/traverse/workspace.h"

namespace nr {
namespace {

// A bound, with room to spare, on the rounding error of a hit, as a share of the numbers that went
// into it.
constexpr double kDoubleError = 0x1p-45;

[[gnu::always_inline]] inline double magnitude_at(const Ray& ray, double t) {
  return magnitude(ray.origin) + std::abs(t) * magnitude(ray.direction);
}

/// How far rounding in this matrix can move a point along `normal`, for each unit of its
/// coordinates.
[[gnu::always_inline]] inline double weighted_size(const Affine& m, Normal normal,
                                                   double coordinate_size) {
  const auto row = [&](std::size_t i) {
    return std::abs(normal[i]) *
           (magnitude(m.rows[i]) * coordinate_size + std::abs(m.translation[i]));
  };
  return row(0) + row(1) + row(2);
}

double size_of(std::span<const Point> corners) {
  double size = 0;
  for (const Point corner : corners) {
    size = std::max(size, magnitude(corner));
  }
  return size;
}

bool is_plain_flat_mesh(const Primitive& primitive) {
  const Aggregate* aggregate = nested_aggregate(primitive);
  if (aggregate == nullptr || !is_plain(primitive.material)) {
    return false;
  }
  const auto& shape = std::get<MeshShape>(*primitive.node->shape());
  return (!shape.uses_normals || shape.mesh->normal_corners.empty()) &&
         (!shape.uses_materials || shape.mesh->material_indices.empty());
}

bool is_plain_flat_shape(const Primitive& primitive) {
  const auto* const* shape = std::get_if<const Shape*>(&primitive.geometry);
  return shape != nullptr && is_plain(primitive.material) &&
         (std::holds_alternative<Rectangle>(**shape) || std::holds_alternative<Triangle>(**shape));
}

bool has_texture(const SurfaceInteraction& surface) {
  return surface.material != nullptr && surface.material->has_texture;
}

/// For a sphere or a plane that is in its aggregate's frame, as `ray` is. Returns false for any
/// other primitive, and for one whose texture needs its own frame.
[[gnu::always_inline]] inline bool describe_folded(const Primitive& primitive, const Ray& ray,
                                                   SurfaceInteraction& surface) {
  const auto* sphere = std::get_if<Sphere>(&primitive.geometry);
  const auto* plane = std::get_if<Plane>(&primitive.geometry);
  if ((sphere == nullptr && plane == nullptr) || has_texture(surface)) {
    return false;
  }
  const Normal outward =
      plane != nullptr ? plane->normal : as_normal(unit(ray.at(surface.t) - sphere->center));
  surface.outward = outward;
  surface.shading = outward;
  surface.error_bound =
      kDoubleError * (magnitude_at(ray, surface.t) + (plane != nullptr ? 0 : sphere->radius));
  return true;
}

}  // namespace

void Tracer::describe(InteractionLanes& surfaces) {
  const Hits& hits = workspace_->hits;
  const RayLanes& rays = hits.packet().rays;
  for_lanes(hits.found(), [&](std::size_t lane) NESTRAY_LANE_CODE {
    const double t = hits.best().t[lane];
    surfaces.t[lane] = t;
    surfaces.bulge[lane] = {};
    surfaces.point.set(lane, rays[lane].at(t));
    surfaces.error_bound[lane] = kDoubleError * magnitude_at(rays[lane], t);
  });
  // The plane first, since filling it in writes over the normals of all the lanes near it.
  LaneMask left = hits.found() & ~describe_plane(hits.found(), surfaces);
  while (left != 0) {
    const std::size_t lane = *SetBits(left);
    const Visit place = hits.place(lane);
    if (place.outer == kNoIndex && is_plain_flat_mesh(*place.primitive)) {
      left &= ~describe_facets(*place.primitive, left, surfaces);
    } else if (place.outer == kNoIndex && is_plain_flat_shape(*place.primitive)) {
      left &= ~describe_flat(*place.primitive, left, surfaces);
    } else {
      describe_lane(lane, surfaces);
      left &= left - 1;
    }
  }
}

/// Does what `describe_lane` does, for those of `lanes` on a plain flat mesh in the top aggregate,
/// which it returns. It reads the facets that tracing has just fetched, and not the mesh, which
/// takes 12% off the time of a 69,000-triangle picture.
LaneMask Tracer::describe_facets(const Primitive& primitive, LaneMask lanes,
                                 InteractionLanes& surfaces) const {
  const Hits& hits = workspace_->hits;
  const Aggregate& aggregate = *nested_aggregate(primitive);
  const Affine local_from_world = *primitive.local_from_aggregate;
  const double mesh_size =
      size_of(std::array{aggregate.mesh->bounds.min, aggregate.mesh->bounds.max});
  const LaneMask on_mesh = for_lanes(lanes, [&](std::size_t lane) NESTRAY_LANE_CODE {
    return hits.best().primitive[lane] == address_of(&primitive);
  });
  for (const std::size_t lane : SetBits(on_mesh)) {
    const std::array<double, 3>& facet = aggregate.facets[hits.part(lane)].normal;
    const Normal local{facet[0], facet[1], facet[2]};
    const Normal world = normal_out_of(local_from_world, local);
    const double per_length = 1 / length(world);
    const double coordinate_size = surfaces.error_bound[lane] / kDoubleError;
    const double rounding = weighted_size(local_from_world, local, coordinate_size);
    // One far vertex must not lift every shadow ray off the mesh.
    const double size =
        mesh_size <= 1024 * rounding
            ? mesh_size
            : size_of(aggregate.mesh->vertices_of(written_part(primitive, hits.part(lane))));
    surfaces.error_bound[lane] = kDoubleError * per_length * (size + rounding);
    surfaces.outward.set(lane, as_normal(per_length * as_vector(world)));
    surfaces.shading.set(lane, as_normal(per_length * as_vector(world)));
    surfaces.material[lane] = primitive.material;
  }
  return on_mesh;
}

/// Does the same for the lanes on a plain rectangle or triangle, whose one normal it finds once.
/// That takes a tenth off the time of a path-traced room.
LaneMask Tracer::describe_flat(const Primitive& primitive, LaneMask lanes,
                               InteractionLanes& surfaces) const {
  const Hits& hits = workspace_->hits;
  const Affine local_from_world = *primitive.local_from_aggregate;
  const LocalSurface local = local_surface(*primitive.node->shape(), {});
  const Normal world = normal_out_of(local_from_world, local.outward);
  const double per_length = 1 / length(world);
  const Normal normal = as_normal(per_length * as_vector(world));
  const LaneMask on_shape = for_lanes(lanes, [&](std::size_t lane) NESTRAY_LANE_CODE {
    return hits.best().primitive[lane] == address_of(&primitive);
  });
  for (const std::size_t lane : SetBits(on_shape)) {
    const Ray ray = hits.packet().rays[lane];
    const double t = surfaces.t[lane];
    surfaces.error_bound[lane] =
        kDoubleError * per_length *
        (local.size + magnitude_at(local_from_world * ray, t) +
         weighted_size(local_from_world, local.outward, magnitude_at(ray, t)));
    const Normal usable = is_finite(normal) ? normal : as_normal(-ray.direction);
    surfaces.outward.set(lane, usable);
    surfaces.shading.set(lane, usable);
    surfaces.material[lane] = primitive.material;
  }
  return on_shape;
}

/// A floor fills much of most pictures, and is the same at every point. So if the first or the last
/// lane is on a plain plane, this does all the lanes on it at once, and returns them. That takes 8%
/// off the CPU time of a mesh on a floor.
LaneMask Tracer::describe_plane(LaneMask lanes, InteractionLanes& surfaces) const {
  const Hits& hits = workspace_->hits;
  for (const int end : {std::countr_zero(lanes), 63 - std::countl_zero(lanes)}) {
    const Visit place = lanes != 0 ? hits.place(static_cast<std::size_t>(end)) : Visit{nullptr, 0};
    const auto* plane =
        place.outer == kNoIndex ? std::get_if<Plane>(&place.primitive->geometry) : nullptr;
    if (plane == nullptr || !is_plain(place.primitive->material)) {
      continue;
    }
    return for_lanes(lanes,
                     [&, primitive = address_of(place.primitive), normal = plane->normal,
                      material = place.primitive->material](std::size_t lane) NESTRAY_LANE_CODE {
                       surfaces.outward.set(lane, normal);
                       surfaces.shading.set(lane, normal);
                       surfaces.material[lane] = material;
                       return hits.best().primitive[lane] == primitive;
                     });
  }
  return 0;
}

[[gnu::flatten]] void Tracer::describe_lane(std::size_t lane, InteractionLanes& surfaces) {
  const SurfaceInteraction& surface = surface_of(lane, workspace_->hits.closest(lane));
  surfaces.outward.set(lane, surface.outward);
  surfaces.shading.set(lane, surface.shading);
  surfaces.error_bound[lane] = surface.error_bound;
  surfaces.bulge[lane] = surface.bulge;
  surfaces.material[lane] = surface.material;
  if (!is_plain(surface.material)) {
    surfaces.pattern[lane] = surface.pattern;
    surfaces.texture[lane] = surface.texture;
  }
}

/// The result lasts until the next call.
const SurfaceInteraction& Tracer::surface_of(std::size_t lane, const Candidate& hit) {
  const Ray ray = workspace_->hits.packet().rays[lane];
  const Primitive& primitive = *hit.place.primitive;
  SurfaceInteraction& surface = surface_;
  surface.t = hit.t;
  surface.point = ray.at(hit.t);
  surface.bulge = {};
  surface.material = primitive.material;
  if (hit.place.outer != kNoIndex || !is_plain(surface.material) ||
      !describe_folded(primitive, ray, surface)) {
    describe_shape(descend(ray, hit, surface), written_part(primitive, hit.part), surface);
  }
  if (const std::uint32_t way = hit.part & (kEntersSolid | kLeavesSolid);
      way != 0 && (dot(surface.outward, ray.direction) < 0) != (way == kEntersSolid)) {
    surface.outward = -surface.outward;
    surface.shading = -surface.shading;
    surface.bulge = {};
  }
  // A shape smaller than the rounding of its own place has no normal to speak of.
  if (std::isnan(dot(surface.outward, surface.shading))) {
    surface.outward = surface.shading = as_normal(-ray.direction);
    surface.error_bound = kDoubleError * magnitude_at(ray, hit.t);
    surface.bulge = {};
  }
  assert(!(surface.error_bound < 0) && !(surface.bulge.height < 0));
  return surface;
}

/// Takes the ray down to the aggregate that holds the shape, and finds the material on the way.
Ray Tracer::descend(Ray ray, const Candidate& hit, SurfaceInteraction& surface) {
  const Aggregate* aggregate = &world_.top();
  surface.material = nullptr;
  descents_.clear();
  workspace_->hits.list_primitives(hit.place, primitives_);
  for (const Primitive* primitive : primitives_) {
    if (!descents_.empty()) {
      ray = *descents_.back().primitive->local_from_aggregate * ray;
      aggregate = nested_aggregate(*descents_.back().primitive);
    }
    descents_.push_back({primitive, magnitude_at(ray, surface.t)});
    surface.material = primitive->material != nullptr ? primitive->material : surface.material;
    if (primitive->pattern_frame != kNoIndex) {
      const Ray in_frame = aggregate->pattern_frames[primitive->pattern_frame] * ray;
      surface.pattern = {in_frame.at(surface.t), length(in_frame.direction)};
    }
  }
  return ray;
}

void Tracer::describe_shape(const Ray& ray, std::uint32_t part, SurfaceInteraction& surface) {
  const Primitive& primitive = *descents_.back().primitive;
  const Shape& shape = *primitive.node->shape();
  const Material* own = own_material(shape, part);
  surface.material = own != nullptr ? own : surface.material;
  if (describe_folded(primitive, ray, surface)) {
    descents_.pop_back();
    return ascend(surface.error_bound, surface);
  }

  const Ray local_ray = *primitive.local_from_aggregate * ray;
  const ShapePoint at{local_ray.at(surface.t), part, local_ray.direction};
  const LocalSurface local = local_surface(shape, at);
  surface.outward = local.outward;
  surface.shading = local.shading;
  surface.bulge = local.bulge;
  if (has_texture(surface)) {
    surface.texture = texture_place(shape, at, local.outward);
  }
  // A flat face is found from one coordinate. A curved one mixes the errors of all three.
  const bool is_curved = local.size > 0;
  ascend(kDoubleError * (local.size + (is_curved ? magnitude_at(local_ray, surface.t) : 0)),
         surface);
}

/// Brings normals back to the world by the inverse transpose. `error` is a distance along the
/// local normal, and is carried as a multiple of that normal's length.
void Tracer::ascend(double error, SurfaceInteraction& surface) const {
  if (descents_.empty()) {
    surface.error_bound = error;
    return;
  }
  const bool is_smooth = surface.shading != surface.outward;
  for (auto descent = descents_.rbegin(); descent != descents_.rend(); ++descent) {
    const Affine& local_from_aggregate = *descent->primitive->local_from_aggregate;
    error += kDoubleError *
             weighted_size(local_from_aggregate, surface.outward, descent->coordinate_size);
    surface.outward = normal_out_of(local_from_aggregate, surface.outward);
    if (is_smooth) {
      surface.shading = normal_out_of(local_from_aggregate, surface.shading);
    }
    if (has_texture(surface)) {
      surface.texture.u.gradient = normal_out_of(local_from_aggregate, surface.texture.u.gradient);
      surface.texture.v.gradient = normal_out_of(local_from_aggregate, surface.texture.v.gradient);
      for (std::size_t i = 0; surface.texture.second && i < 2; ++i) {
        Normal& gradient = (*surface.texture.second)[i].gradient;
        gradient = normal_out_of(local_from_aggregate, gradient);
      }
    }
  }
  const double per_length = 1 / length(surface.outward);
  surface.error_bound = error * per_length;
  surface.bulge.height *= per_length;
  surface.outward = as_normal(per_length * as_vector(surface.outward));
  surface.shading = is_smooth ? unit(surface.shading) : surface.outward;
}

HitShape Tracer::shape_at(Visit place) const {
  HitShape placed{place.primitive->node->shape()};
  for (;; place = workspace_->hits.visit(place.outer)) {
    if (const Aggregate* nested = nested_aggregate(*place.primitive);
        nested != nullptr && is_solid(nested->operation)) {
      constexpr double kEndless = 1e200;
      const Vector size = nested->extent.box.size();
      placed.solid = {place, nested->is_unbounded ? kEndless : size.x * size.y * size.z};
      placed.local_volume = 1;
    }
    if (const Affine* m = place.primitive->local_from_aggregate) {
      placed.local_volume *= std::abs(determinant(*m));
    } else {
      placed.local_volume *= *enclosed_volume(*placed.shape, nullptr) /
                             *std::get<Sphere>(place.primitive->geometry).volume();
    }
    if (place.outer == kNoIndex) {
      return placed;
    }
  }
}

HitShape Tracer::shape(std::size_t lane) const {
  return shape_at(workspace_->hits.place(lane));
}

std::span<const Primitive* const> Tracer::primitives_to(const Candidate& hit) {
  workspace_->hits.list_primitives(hit.place, primitives_);
  return primitives_;
}

Route Tracer::route(std::size_t lane) {
  Route route;
  const Aggregate* aggregate = &world_.top();
  for (const Primitive* primitive : primitives_to(closest(lane))) {
    const auto start = static_cast<std::ptrdiff_t>(route.size());
    for (std::uint32_t step = primitive->last_step; step != kNoIndex;
         step = aggregate->steps[step].previous) {
      route.push_back(aggregate->steps[step].child);
    }
    std::reverse(route.begin() + start, route.end());
    aggregate = nested_aggregate(*primitive);
  }
  return route;
}

}  // namespace nr
