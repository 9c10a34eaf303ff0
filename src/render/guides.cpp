#include "render/guides.h"

#include "image/denoise.h"
#include "render/bsdf/lighting.h"
#include "render/bsdf/scattering.h"
#include "render/integrators/integrator.h"
#include "render/lights/shadows.h"

namespace nr {
namespace {

constexpr int kMostGuideSamples = 16;
constexpr int kMostGuideBounces = 8;

enum class Guide { Albedo, Normals };

/// A surface as a guide sees it: a rough colour, and what it sends on along one sharp ray.
struct GuideSurface {
  Color rough;
  Color sharp = {};
  bool transmits = false;
  std::optional<Normal> mapped_normal = std::nullopt;
};

Color as_albedo(Color color) {
  return {std::clamp(color.r, 0.0, 1.0), std::clamp(color.g, 0.0, 1.0),
          std::clamp(color.b, 0.0, 1.0)};
}

GuideSurface guide_surface_of(const MaterialParameters& parameters) {
  const bool transmits =
      max_component(parameters.transparent) >= max_component(parameters.reflective);
  return {parameters.diffuse + parameters.emissive,
          transmits ? parameters.transparent : parameters.reflective, transmits};
}

GuideSurface guide_surface_of(const Phong& phong, const SurfaceInteraction& surface,
                              const Footprint& footprint) {
  constexpr double kRoughestSharp = 0.1;
  const Physical& physical = *phong.physical;
  const Color color = physical.color * texel_at(physical.color_texture, surface, footprint) *
                      (phong.uses_vertex_colors ? surface.texture.vertex_color : grey(1));
  const Color glow = physical.emissive * texel_at(physical.emissive_texture, surface, footprint);
  const std::optional<Normal> normal =
      physical.normal_texture.texture
          ? std::optional(as_normal(mapped_normal(physical, surface, footprint)))
          : std::nullopt;
  if (physical.roughness * texel_at(physical.roughness_texture, surface, footprint).g >
      kRoughestSharp) {
    return {color + glow, {}, false, normal};
  }
  const double metal =
      physical.metallic * texel_at(physical.metallic_texture, surface, footprint).b;
  const double glass = (1 - metal) * physical.transmission *
                       texel_at(physical.transmission_texture, surface, footprint).r;
  const double sharp = std::max(metal, glass);
  return {(1 - sharp) * color + glow, sharp * color, glass > metal, normal};
}

/// Follows the stronger of each surface's mirror and glass rays, and blends the rough shares of all
/// that it meets. Nothing is left to chance, so the guides have no noise of their own.
class GuideIntegrator final : public Integrator {
 public:
  GuideIntegrator(const View& view, Guide guide, bool keeps_alpha)
      : view_(view),
        guide_(guide),
        keeps_alpha_(keeps_alpha),
        tracer_(*view.world, *view.kernel),
        rules_(material_rules_of(view.rules)) {}

  void integrate(const SampleBatch& batch, SampleColors& samples) override {
    packet_ = batch.packet;
    paths_.fill({});
    const int last = std::min(view_.options.shading.bounces, kMostGuideBounces);
    for (int depth = 0; packet_.active != 0; ++depth) {
      (depth == 0 ? counts_.camera : counts_.bounced) += std::popcount(packet_.active);
      const LaneMask hit = tracer_.find_closest(packet_);
      counts_.camera_hits += depth == 0 ? std::popcount(hit) : 0;
      tracer_.describe(surfaces_);
      for (const std::size_t lane :
           SetBits(keeps_alpha_ && depth == 0 ? 0 : packet_.active & ~hit)) {
        paths_[lane].albedo += paths_[lane].throughput *
                               as_albedo(view_.stage.sky.toward(packet_.rays.direction[lane]));
      }
      packet_.active = 0;
      for (const std::size_t lane : SetBits(hit)) {
        visit(lane, depth >= last);
      }
    }
    for (const std::size_t lane : SetBits(batch.packet.active)) {
      const auto [x, y, z] = paths_[lane].normal;
      samples.colors.set(lane, guide_ == Guide::Albedo ? as_albedo(paths_[lane].albedo)
                                                       : grey(0.5) + 0.5 * Color{x, y, z});
      samples.alpha[lane] = 1;
    }
  }

  RayCounts counts() const override { return counts_; }

 private:
  struct GuidePath {
    Color albedo;
    Vector normal;
    Color throughput = grey(1);
    double weight = 1;  ///< This share of the normal is still to be found.
  };

  GuideSurface look_of(const SurfaceInteraction& surface, Vector direction) {
    evaluate_material(surface, {direction, 0}, rules_, parameters_);
    const Phong* phong =
        surface.material != nullptr ? std::get_if<Phong>(&surface.material->look) : nullptr;
    // Only the Phong knows of alpha, which lets a ray go straight on.
    return phong != nullptr && phong->physical && alpha_at(*phong, surface.texture) == 1
               ? guide_surface_of(*phong, surface, {direction, 0})
               : guide_surface_of(parameters_);
  }

  /// Adds the lane's hit to its path, and makes the lane active again if a sharp ray goes on.
  void visit(std::size_t lane, bool is_last) {
    constexpr double kLeastWeight = 0.02;
    const SurfaceInteraction surface = surfaces_[lane];
    const Vector incoming = packet_.rays.direction[lane];
    const GuideSurface look = look_of(surface, incoming);
    const Normal normal = look.mapped_normal.value_or(surface.shading);
    const Normal facing = dot(normal, incoming) > 0 ? -normal : normal;
    const double sharp = std::max(max_component(look.sharp), 0.0);
    const double sharp_share =
        sharp > 0 ? sharp / (sharp + max_component(as_albedo(look.rough))) : 0;
    GuidePath& path = paths_[lane];
    const bool goes_on = !is_last && path.weight * sharp_share > kLeastWeight;
    path.albedo += path.throughput * as_albedo(goes_on ? look.rough : look.rough + look.sharp);
    path.normal = path.normal + path.weight * (goes_on ? 1 - sharp_share : 1) * as_vector(facing);
    if (!goes_on) {
      return;
    }
    path.throughput = path.throughput * as_albedo(look.sharp);
    path.weight *= sharp_share;
    const Vector outward = as_vector(surface.outward);
    const bool is_back = dot(outward, incoming) > 0;
    const double index = parameters_.refraction_index;
    const Vector direction =
        (look.transmits ? refracted(incoming, facing, is_back ? index : 1 / index) : std::nullopt)
            .value_or(mirrored(incoming, facing));
    const bool is_outward = dot(outward, direction) > 0;
    const double t_free = is_outward == is_back ? 0 : surface.t - packet_.t_min[lane];
    packet_.add(lane, {retreat(surface.point, is_outward ? outward : -outward, surface.error_bound,
                               incoming, t_free),
                       direction});
  }

  InteractionLanes surfaces_;
  RayPacket packet_;
  PerLane<GuidePath> paths_{};
  const View& view_;
  Guide guide_;
  bool keeps_alpha_;
  Tracer tracer_;
  MaterialRules rules_;
  MaterialParameters parameters_;
  RayCounts counts_;
};

}  // namespace

Rendered render_with_guides(const View& view, PixelFormat format, const Progress& progress) {
  format.is_float = true;
  PixelFormat guided = format;
  guided.has_guides = true;
  const Region& region = view.options.region;
  Rendered all{Picture(region.width, kGuidedLayers * region.height, guided), {}};
  int top = 0;
  const auto add_layer = [&](const Rendered& layer) {
    for (int y = 0; y < region.height; ++y) {
      for (int x = 0; x < region.width; ++x) {
        all.picture.set(x, top + y, layer.picture.stored(x, y),
                        top == 0 ? layer.picture.alpha(x, y) : 0);
      }
    }
    top += region.height;
    all.rays.add(layer.rays);
  };
  add_layer(render_colors(view, format, progress));
  View sparse = view;
  sparse.options.sampling.count = std::min(view.options.sampling.count, kMostGuideSamples);
  // The guides are quick, and count as no progress. Whoever watches may still stop them.
  const Progress at_end = progress ? Progress([&](double) { progress(1); }) : Progress();
  for (const Guide guide : {Guide::Albedo, Guide::Normals}) {
    add_layer(render_tiles(sparse, {.is_float = true}, at_end, [&](const View& moment) {
      return std::make_unique<GuideIntegrator>(moment, guide, format.has_alpha);
    }));
  }
  return all;
}

}  // namespace nr
