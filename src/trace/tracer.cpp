#include "trace/tracer.h"

#include <algorithm>

#include "trace/workspace.h"

namespace nr {
namespace {

// A bound, with room to spare, on the rounding error of a hit in doubles, as a share of the numbers
// that went into it. The second is for the floats that decide which of two triangles a ray meets.
constexpr double kDoubleError = 0x1p-45;
constexpr double kFloatError = 0x1p-19;

double reach_of(const Ray& ray, double t) {
  return magnitude(ray.origin) + std::abs(t) * magnitude(ray.direction);
}

const Level* nested_level(const Item& item) {
  const auto* const* level = std::get_if<const Level*>(&item.geometry);
  return level != nullptr ? *level : nullptr;
}

const Material* material_from_file(const Shape& shape, std::uint32_t triangle) {
  const auto* mesh_shape = std::get_if<MeshShape>(&shape);
  if (mesh_shape == nullptr || !mesh_shape->uses_materials ||
      mesh_shape->mesh->material_indices.empty()) {
    return nullptr;
  }
  const std::uint32_t index = mesh_shape->mesh->material_indices[triangle];
  return index != Mesh::kNone ? mesh_shape->mesh->materials[index].get() : nullptr;
}

/// Near an edge the floats may have picked the wrong triangle, whose plane runs under the right
/// one.
double error_near_edge(const Level& mesh_level, std::uint32_t triangle, double edge_distance) {
  double size = 0;
  for (const Point vertex : mesh_level.mesh->vertices_of(triangle)) {
    size = std::max(size, magnitude(vertex - mesh_level.bvh.frame.anchor));
  }
  return edge_distance > kFloatError * size ? 0 : kFloatError * size;
}

/// How far rounding in this matrix can move a point along `normal`, for each unit of its
/// coordinates.
double weighted_size(const Affine& m, Normal normal, double reach) {
  const auto row = [&](std::size_t i) {
    return std::abs(normal[i]) * (magnitude(m.rows[i]) * reach + std::abs(m.translation[i]));
  };
  return row(0) + row(1) + row(2);
}

bool has_texture(const Surface& surface) {
  return surface.material != nullptr && surface.material->has_texture;
}

}  // namespace

Tracer::Tracer(const World& world, const Kernel& kernel)
    : world_(world), kernel_(kernel), workspace_(std::make_unique<Workspace>()) {}

Tracer::~Tracer() = default;

LaneMask Tracer::find_closest(const RayPacket& packet) {
  workspace_->hits.start(packet);
  kernel_.find_closest(world_.top(), *workspace_);
  return workspace_->hits.found();
}

LaneMask Tracer::find_any(const RayPacket& packet) {
  workspace_->hits.start(packet);
  kernel_.find_any(world_.top(), *workspace_);
  return workspace_->hits.found();
}

void Tracer::describe(std::size_t lane, Surface& surface) {
  const Hits& hits = workspace_->hits;
  const Ray world_ray = hits.packet().rays[lane];
  surface.t = hits.crossing(lane).t;
  surface.point = world_ray.at(surface.t);
  describe_shape(descend(lane, surface), hits.crossing(lane).part, surface);
  if (!is_finite(surface.outward) || !is_finite(surface.shading)) {
    // A shape smaller than the rounding of its own place has no normal to speak of.
    surface.outward = surface.shading = as_normal(-world_ray.direction);
    surface.clearance = kDoubleError * reach_of(world_ray, surface.t);
  }
}

/// Takes the ray down to the level that holds the shape, and finds the material on the way.
Ray Tracer::descend(std::size_t lane, Surface& surface) {
  const Hits& hits = workspace_->hits;
  Ray ray = hits.packet().rays[lane];
  const Level* level = &world_.top();
  surface.material = nullptr;
  descents_.clear();
  hits.list_items(hits.place(lane), items_);
  for (const Item* item : items_) {
    if (!descents_.empty()) {
      ray = descents_.back().item->local_from_level * ray;
      level = nested_level(*descents_.back().item);
    }
    descents_.push_back({item, reach_of(ray, surface.t)});
    surface.material = item->material != nullptr ? item->material : surface.material;
    if (item->pattern_frame != kNoIndex) {
      surface.pattern_point = level->pattern_frames[item->pattern_frame] * ray.at(surface.t);
    }
  }
  return ray;
}

void Tracer::describe_shape(const Ray& ray, std::uint32_t part, Surface& surface) {
  const Item& item = *descents_.back().item;
  const Shape& shape = *item.node->shape();
  const Material* own_material = material_from_file(shape, part);
  surface.material = own_material != nullptr ? own_material : surface.material;
  const double reach = descents_.back().reach;

  const auto* sphere = std::get_if<Sphere>(&item.geometry);
  const auto* plane = std::get_if<Plane>(&item.geometry);
  if ((sphere != nullptr || plane != nullptr) && !has_texture(surface)) {
    descents_.pop_back();  // Its transform is folded into it.
    surface.outward =
        plane != nullptr ? plane->normal : as_normal(unit(ray.at(surface.t) - sphere->center));
    surface.shading = surface.outward;
    const double size = plane != nullptr ? 0 : sphere->radius;
    return ascend(kDoubleError * (reach + size), surface);
  }

  const Ray local_ray = item.local_from_level * ray;
  const Point point = local_ray.at(surface.t);
  const LocalSurface local = local_surface(shape, point, part, local_ray.direction);
  surface.outward = local.outward;
  surface.shading = local.shading;
  if (has_texture(surface)) {
    surface.texture = texture_place(shape, point, part, local.outward);
  }
  // A flat face is found from one coordinate. A curved one mixes the errors of all three.
  const bool is_curved = local.size > 0;
  double error = kDoubleError * (local.size + (is_curved ? reach_of(local_ray, surface.t) : 0));
  if (const Level* mesh_level = nested_level(item)) {
    error += error_near_edge(*mesh_level, part, local.edge_distance);
  }
  ascend(error, surface);
}

/// Brings normals back to the world by the inverse transpose. `error` is a distance along the
/// local normal, and is carried as a multiple of that normal's length.
void Tracer::ascend(double error, Surface& surface) const {
  if (descents_.empty()) {
    surface.clearance = error;
    return;
  }
  const bool is_smooth = surface.shading != surface.outward;
  for (auto descent = descents_.rbegin(); descent != descents_.rend(); ++descent) {
    const Affine& local_from_level = descent->item->local_from_level;
    error += kDoubleError * weighted_size(local_from_level, surface.outward, descent->reach);
    surface.outward = normal_out_of(local_from_level, surface.outward);
    if (is_smooth) {
      surface.shading = normal_out_of(local_from_level, surface.shading);
    }
    if (has_texture(surface)) {
      surface.texture.u.gradient = normal_out_of(local_from_level, surface.texture.u.gradient);
      surface.texture.v.gradient = normal_out_of(local_from_level, surface.texture.v.gradient);
    }
  }
  const double per_length = 1 / length(surface.outward);
  surface.clearance = error * per_length;
  surface.outward = as_normal(per_length * as_vector(surface.outward));
  surface.shading = is_smooth ? unit(surface.shading) : surface.outward;
}

Route Tracer::route(std::size_t lane) {
  Route route;
  const Level* level = &world_.top();
  workspace_->hits.list_items(workspace_->hits.place(lane), items_);
  for (const Item* item : items_) {
    const auto start = static_cast<std::ptrdiff_t>(route.size());
    for (std::uint32_t step = item->last_step; step != kNoIndex;
         step = level->steps[step].previous) {
      route.push_back(level->steps[step].child);
    }
    std::reverse(route.begin() + start, route.end());
    level = nested_level(*item);
  }
  return route;
}

}  // namespace nr
