#include "inspect/explain.h"

#include <fmt/format.h>

#include "accel/solids/sweep.h"
#include "base/diagnostic.h"
#include "render/integrators/path.h"
#include "render/integrators/whitted.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

RayPacket packet_for(const View& view, const Pixel& pixel) {
  const PictureSize size = view.options.size;
  if (!whole(size).contains(pixel.x, pixel.y)) {
    fail(fmt::format(
        "the pixel ({}, {}) is outside the picture, which is {} x {}; pixels count from 0", pixel.x,
        pixel.y, size.width, size.height));
  }
  RayPacket packet;
  packet.active = lane_bit(0);
  Lens(view).aim({{pixel.x + 0.5}}, {{pixel.y + 0.5}}, packet);
  return packet;
}

RayPacket packet_for(const View& /*view*/, const Ray& ray) {
  if (!is_finite(unit(ray.direction))) {
    fail("the ray's direction is 0 0 0; --ray takes an origin and then a direction");
  }
  RayPacket packet;
  packet.add(0, {ray.origin, unit(ray.direction)});
  return packet;
}

SolidIntervals intervals_in(const Aggregate& solid, const Ray& ray) {
  constexpr std::size_t kMostShown = 8;
  SolidSweep sweep;
  SolidIntervals intervals{sweep.intervals(solid, ray, kMostShown), {}};
  const std::size_t operands =
      solid.operation == GroupKind::Union ? 0 : solid.operand_starts.size() - 1;
  for (std::size_t i = 0; i < std::min(operands, kMostShown); ++i) {
    intervals.operands.push_back(sweep.intervals(solid, ray, kMostShown, i));
  }
  return intervals;
}

void follow_route(const World& world, ExplainedRay& explained) {
  // Each solid's intervals take a sweep through all those inside it.
  constexpr int kMostSolids = 20;
  int solids = 0;
  const Node& root = *world.top().node;
  const LoggedHit& hit = *explained.log.hit;
  ExplainedStep step{&root, {}, explained.log.ray};
  Affine local_from_world;
  for (const std::uint32_t index : hit.route) {
    const Node& node = *step.node->children()[index].node;
    const Affine local_from_parent = inverse(node.parent_from_local()).value_or(Affine{});
    local_from_world = local_from_parent * local_from_world;
    step = {&node, step.world_from_local * node.parent_from_local(), local_from_parent * step.ray};
    if (const Aggregate* solid = node.is_solid() ? world.aggregate_of(node) : nullptr;
        solid != nullptr && solids++ < kMostSolids) {
      step.intervals = intervals_in(*solid, step.ray);
    }
    if (!node.is(GroupKind::Definition)) {
      explained.steps.push_back(step);
    }
  }
  explained.path = path_of(root, hit.route);
  explained.local_point = step.ray.at(hit.surface.t);
  explained.local_normal = unit(normal_out_of(step.world_from_local, hit.surface.outward));
  explained.carried_normal = normal_out_of(local_from_world, explained.local_normal);
}

Color own_color(const LoggedRay& log, const View& view) {
  if (!log.hit) {
    return view.stage.sky.toward(log.ray.direction);
  }
  Color color = log.hit->parameters.emissive + log.hit->ambient + log.hit->area_lights;
  for (const LoggedLight& light : log.hit->lights) {
    color += light.diffuse + light.specular;
  }
  return color;
}

std::vector<ExplainedRay> tree_of(const RayLog& log, const View& view) {
  std::vector<ExplainedRay> rays(log.size());
  std::vector<std::size_t> ancestors;
  for (std::size_t i = 0; i < log.size(); ++i) {
    rays[i].log = log[i];
    rays[i].color = own_color(log[i], view);
    if (log[i].hit) {
      follow_route(*view.world, rays[i]);
    }
    ancestors.resize(static_cast<std::size_t>(log[i].depth));
    if (!ancestors.empty()) {
      rays[ancestors.back()].children.push_back(i);
      rays[i].factor = log[i].factor;
    }
    ancestors.push_back(i);
  }
  for (auto ray = rays.rbegin(); ray != rays.rend(); ++ray) {
    for (const std::size_t child : ray->children) {
      ray->color += rays[child].factor * rays[child].color;
    }
  }
  return rays;
}

/// Returns the way down to a path's first hit, with no shading.
ExplainedRay first_ray_of(const RayPacket& packet, const View& view, Color color) {
  ExplainedRay ray;
  ray.log.ray = packet.rays[0];
  ray.color = color;
  if (Tracer tracer(*view.world, *view.kernel); tracer.find_closest(packet) != 0) {
    const auto surfaces = std::make_unique<InteractionLanes>();
    tracer.describe(*surfaces);
    LoggedHit& hit = ray.log.hit.emplace();
    hit.surface = (*surfaces)[0];
    hit.route = tracer.route(0);
    hit.is_back = dot(hit.surface.outward, ray.log.ray.direction) > 0;
    follow_route(*view.world, ray);
  }
  return ray;
}

}  // namespace

Explanation explain(const View& view, const PixelFormat& format,
                    const std::variant<Pixel, Ray>& subject) {
  const Sampler sampler(view.options.sampling);
  const auto batch = std::make_unique<SampleBatch>();
  batch->packet = std::visit([&](const auto& what) { return packet_for(view, what); }, subject);
  batch->sampler = &sampler;
  if (const auto* place = std::get_if<Pixel>(&subject)) {
    batch->x[0] = place->x;
    batch->y[0] = place->y;
  }
  Color color;
  std::vector<ExplainedRay> rays;
  PathLog path;
  if (view.options.shading.integrator == IntegratorKind::Path) {
    path = std::make_unique<PathIntegrator>(view)->explain(*batch, color);
    rays = {first_ray_of(batch->packet, view, color)};
  } else {
    rays = tree_of(std::make_unique<WhittedIntegrator>(view)->explain(*batch, color), view);
  }
  Picture pixel(1, 1, format);
  pixel.set(0, 0, color);
  const Picture::Bytes& bytes = pixel.bytes();
  return {
      &view, std::move(rays), std::move(path), format.shown(color), {bytes[0], bytes[1], bytes[2]}};
}

}  // namespace nr
