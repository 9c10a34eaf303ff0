// What `shade` does, for flat surfaces of Lambert's material alone, with most of the arithmetic in
// SIMD. That takes a quarter off the time of a matt room.

#include "accel/lane_loops.h"
#include "render/integrators/path.h"

namespace nr {
namespace {

/// Returns the material if it is Lambert's alone, and the same all over.
const Phong* as_plain_matt(const Material* material) {
  const Phong* phong =
      material != nullptr && is_plain(material) ? std::get_if<Phong>(&material->look) : nullptr;
  return phong != nullptr && !phong->physical && !material->see_through.transmits &&
                 !material->see_through.is_shadowless && !phong->is_unlit &&
                 is_black(phong->specular) && is_black(phong->reflective) &&
                 is_black(phong->emissive) && min_component(phong->diffuse) >= 0 &&
                 max_component(phong->diffuse) <= 1
             ? phong
             : nullptr;
}

}  // namespace

/// Returns those of the hits that it has shaded.
LaneMask PathIntegrator::shade_matt(std::span<Path> paths, const Tracer& tracer, LaneMask hit) {
  LaneMask lanes = 0;
  const Material* latest = nullptr;
  const Phong* phong = nullptr;
  for (const std::size_t lane : SetBits(hit)) {
    if (surfaces_.material[lane] != latest) {
      latest = surfaces_.material[lane];
      phong = as_plain_matt(latest);
    }
    if (phong != nullptr && paths[lane].bounces <= view_.options.shading.bounces &&
        surfaces_.bulge[lane].mesh == nullptr && !tracer.has_ties(lane)) {
      lanes |= lane_bit(lane);
      matt_.phong[lane] = phong;
      matt_.streams.set(lane, paths[lane].stream);
      matt_.dimension[lane] = paths[lane].take_dimensions();
    }
  }
  for_lanes(lanes, [this](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector incoming = packet_.rays.direction[lane];
    const Vector outward = as_vector(surfaces_.outward[lane]);
    const Vector facing = (dot(outward, incoming) > 0 ? -1.0 : 1.0) * outward;
    const Vector local =
        cosine_direction(matt_.streams[lane].pair(matt_.dimension[lane] + kDirection));
    matt_.facing.set(lane, facing);
    matt_.next.set(lane, {retreat(surfaces_.point[lane], facing, surfaces_.error_bound[lane],
                                  incoming, surfaces_.t[lane] - packet_.t_min[lane]),
                          Basis(facing).to_outer(local)});
    matt_.pdf[lane] = local.z * (1 / kPi);
  });
  for_lanes(view_.has_emitters() ? lanes : 0, [this](std::size_t lane) NESTRAY_LANE_CODE {
    const Uv u = matt_.streams[lane].pair(matt_.dimension[lane] + kLights);
    matt_.for_emitters[0][lane] = u.u;
    matt_.for_emitters[1][lane] = u.v;
  });
  for (const std::size_t lane : SetBits(lanes)) {
    Path& path = paths[lane];
    const Color albedo = matt_.phong[lane]->diffuse;
    const Vector facing = matt_.facing[lane];
    path.receiver = {matt_.next.origin[lane], as_normal(facing)};
    if (direct_.has_more_than_emitters()) {
      matt_.bsdf.start(facing, -path.ray.direction);
      matt_.bsdf.add(LobeKind::Diffuse, albedo);
      direct_.sample_the_rest(
          lane,
          {matt_.bsdf, facing, path.receiver, {}, path.medium, path.medium, path.has_scattered},
          path.throughput, path.stream, matt_.dimension[lane] + kLights);
    }
    path.throughput = path.throughput * albedo;
    if (view_.has_emitters()) {
      direct_.sample_emitters_on_matt(lane, path.receiver, path.medium, path.throughput,
                                      {matt_.for_emitters[0][lane], matt_.for_emitters[1][lane]});
    }
    ++path.bounces;
    path.pdf = matt_.pdf[lane];
    path.ray = matt_.next[lane];
    path.t_min = 0;
    path.t_max = kInfinity;
    path.has_scattered = true;
    path.is_unmirrored = false;
    if (play_roulette(path, matt_.dimension[lane]) == PathEnd::None) {
      waiting_[1].push_back(path);
    }
  }
  return lanes;
}

}  // namespace nr
