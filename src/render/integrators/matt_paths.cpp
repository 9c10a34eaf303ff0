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

/// Returns those of the hits that it has shaded, or whose paths end there with nothing to add.
LaneMask PathIntegrator::shade_matt(std::span<Path* const> paths, const Tracer& tracer,
                                    LaneMask hit) {
  LaneMask lanes = 0;
  LaneMask ended = 0;
  LaneMask playing = 0;
  const Material* latest = nullptr;
  const Phong* phong = nullptr;
  for (const std::size_t lane : SetBits(hit)) {
    if (surfaces_.material[lane] != latest) {
      latest = surfaces_.material[lane];
      phong = as_plain_matt(latest);
    }
    if (phong == nullptr || tracer.has_ties(lane)) {
      continue;
    }
    if (paths[lane]->is_aimed || paths[lane]->bounces > view_.options.shading.bounces) {
      ended |= lane_bit(lane);
    } else if (surfaces_.bulge[lane].mesh == nullptr) {
      lanes |= lane_bit(lane);
      matt_.phong[lane] = phong;
      matt_.points.reflected.set(lane, paths[lane]->throughput * phong->diffuse);
      matt_.points.medium[lane] = paths[lane]->medium;
      matt_.streams.set(lane, paths[lane]->stream);
      matt_.dimension[lane] = paths[lane]->take_dimensions();
      matt_.choice_matrix[lane] = paths[lane]->stream.matrix_for(matt_.dimension[lane]);
      matt_.direction_matrix[lane] =
          paths[lane]->stream.matrix_for(matt_.dimension[lane] + kDirection);
      playing |= paths[lane]->may_play_roulette() ? lane_bit(lane) : 0;
    }
  }
  for_lanes(lanes, [this](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector incoming = packet_.rays.direction[lane];
    const Vector outward = as_vector(surfaces_.outward[lane]);
    const Vector facing = (dot(outward, incoming) > 0 ? -1.0 : 1.0) * outward;
    const Vector local = cosine_direction(
        matt_.streams[lane].pair(matt_.dimension[lane] + kDirection, matt_.direction_matrix[lane]));
    matt_.points.facing.set(lane, facing);
    matt_.points.point.set(lane, retreat(surfaces_.point[lane], facing, surfaces_.error_bound[lane],
                                         incoming, surfaces_.t[lane] - packet_.t_min[lane]));
    matt_.next.set(lane, Basis(facing).to_outer(local));
    matt_.pdf[lane] = local.z * (1 / kPi);
  });
  const auto draw = [this](LaneMask some, std::uint32_t step,
                           const PerLane<std::uint64_t>& matrices, UvLanes& numbers) {
    for_lanes(some, [this, step, &matrices, &numbers](std::size_t lane) NESTRAY_LANE_CODE {
      numbers.set(lane, matt_.streams[lane].pair(matt_.dimension[lane] + step, matrices[lane]));
    });
  };
  draw(casters_.empty() ? playing : lanes, 0, matt_.choice_matrix, matt_.choices);
  if (view_.has_emitters()) {
    draw(lanes, kLights, matt_.direction_matrix, matt_.points.for_emitters);
    direct_.sample_emitters_on_matt(lanes, matt_.points);
  }
  for (const std::size_t lane : SetBits(lanes)) {
    Path& path = *paths[lane];
    path.receiver = matt_.points.receiver(lane);
    if (direct_.has_more_than_emitters() || !casters_.empty()) {
      const Vector facing = matt_.points.facing[lane];
      matt_.bsdf.start(facing, -path.ray.direction);
      matt_.bsdf.add(LobeKind::Diffuse, matt_.phong[lane]->diffuse);
      const ShadingPoint at{matt_.bsdf,  facing,      path.receiver,     {},
                            path.medium, path.medium, path.has_scattered};
      direct_.sample_the_rest(lane, at, path.throughput, path.stream,
                              matt_.dimension[lane] + kLights);
      aim_at_casters(path, at, matt_.choices[lane]);
      path.caustic_weight = casters_.weight_of(matt_.next[lane], matt_.pdf[lane]);
    }
    path.throughput = matt_.points.reflected[lane];
    path.scatter({path.receiver.point, matt_.next[lane]}, matt_.pdf[lane]);
    if (play_roulette(path, matt_.choices.v[lane]) == PathEnd::None) {
      queue(path);
    }
  }
  return lanes | ended;
}

}  // namespace nr
