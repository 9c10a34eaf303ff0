// The shader's mirror and glass rays.

#include "base/diagnostic.h"
#include "base/limits.h"
#include "render/shader.h"
#include "trace/lane_loops.h"

namespace nr {
namespace {

// Glass that also reflects doubles the rays at each bounce. Past this depth, those that could not
// change a byte are dropped, so that a high limit costs only where it shows.
constexpr int kAlwaysFollowed = 8;
constexpr double kInvisibleShare = 1e-4;

}  // namespace

void Shader::bounce(const Wave& wave) {
  std::unique_ptr<Wave> glass = new_wave(RayKind::Refracted, wave.depth + 1);
  std::unique_ptr<Wave> mirror = new_wave(RayKind::Mirror, wave.depth + 1);
  const bool carries_more =
      view_.options.shading.least_weight > 0 || view_.conventions.has_fresnel_glass;
  if (!carries_more) {
    bounce_plain_mirrors(wave, *mirror);
  }
  for (const std::size_t lane :
       SetBits(patches_.other_bounces | (carries_more ? patches_.plain_mirrors : 0))) {
    bounce_lane(wave, lane, *mirror, *glass);
  }
  queue(std::move(glass));
  queue(std::move(mirror));
}

/// What `bounce_lane` does, for the commonest case and all lanes at once. It must come first, since
/// it writes to idle lanes too.
void Shader::bounce_plain_mirrors(const Wave& wave, Wave& mirror) const {
  mirror.packet.active = patches_.plain_mirrors;
  const double start = view_.conventions.secondary_start;
  for_lanes(patches_.plain_mirrors, [&, start](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector direction = mirrored(wave.packet.rays.direction[lane], points_.normal(lane));
    mirror.packet.set(lane, {points_.place_of(lane), direction}, start, kInfinity);
    mirror.share.set(lane, wave.share[lane] * patches_.reflective[lane]);
    mirror.width[lane] = patches_.width[lane];
  });
}

void Shader::bounce_lane(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass) {
  const Finish& finish = *patches_.finish[lane];
  if (finish.is_fresnel) {
    return bounce_off_fresnel_glass(wave, lane, mirror, glass);
  }
  const Surface surface = patches_.surface[lane];
  const Vector direction = wave.packet.rays.direction[lane];
  const bool is_back = (patches_.back & lane_bit(lane)) != 0;
  // Near a smooth mesh's outline the blended normal can face away; the triangle's own never does.
  const bool is_leaving = dot(surface.shading, direction) > 0;
  const bool is_usable =
      is_leaving == is_back || view_.conventions.back_faces == BackFaces::Unflipped;
  const Normal outward = is_usable ? surface.shading : surface.outward;
  const Normal facing = dot(outward, direction) > 0 ? -outward : outward;
  Color reflective = finish.reflective;
  if (!is_black(finish.transparent)) {
    const double ratio = is_back ? finish.refraction_index : 1 / finish.refraction_index;
    const std::optional<Vector> bent = refracted(direction, facing, ratio);
    if (bent) {
      send(wave, lane, *bent, finish.transparent, glass);
    } else if (view_.conventions.trapped_light_reflects) {
      reflective += finish.transparent;
    }
    if (!bent && log_ != nullptr) {
      log_->back().is_trapped = true;
    }
  }
  if (!is_black(reflective)) {
    send(wave, lane, mirrored(direction, facing), reflective, mirror);
  }
}

/// Schlick's approximation (1994), with the cosine on the side of the thinner medium.
void Shader::bounce_off_fresnel_glass(const Wave& wave, std::size_t lane, Wave& mirror,
                                      Wave& glass) {
  const Finish& finish = *patches_.finish[lane];
  const Vector direction = wave.packet.rays.direction[lane];
  const Normal outward = patches_.surface.shading[lane];
  const bool is_leaving = dot(outward, direction) > 0;
  const double before = wave.medium[lane];
  const double after = is_leaving ? 1 : finish.refraction_index;
  const std::optional<Vector> bent =
      refracted(direction, is_leaving ? -outward : outward, before / after);
  double reflected_share = 1;
  if (bent) {
    const double head_on = std::pow((after - before) / (after + before), 2);
    const double cosine = std::abs(dot(outward, before <= after ? direction : *bent));
    reflected_share = head_on + (1 - head_on) * std::pow(1 - cosine, 5);
    send(wave, lane, *bent, (1 - reflected_share) * finish.transparent, glass);
    glass.medium[lane] = after;
  } else if (log_ != nullptr) {
    log_->back().is_trapped = true;
  }
  send(wave, lane, mirrored(direction, outward), reflected_share * finish.reflective, mirror);
}

void Shader::send(const Wave& wave, std::size_t lane, Vector direction, Color color,
                  Wave& next) const {
  const double least_weight = view_.options.shading.least_weight;
  next.weight[lane] = wave.weight[lane] * length(color);
  if (least_weight <= 0 || next.weight[lane] >= least_weight) {
    next.share.set(lane, wave.share[lane] * color);
    next.width[lane] = patches_.width[lane];
    next.medium[lane] = wave.medium[lane];
    next.packet.add(lane, {departure(patches_.surface[lane], direction), direction},
                    view_.conventions.secondary_start);
  }
}

void Shader::queue(std::unique_ptr<Wave> wave) {
  for (const std::size_t lane : SetBits(wave->depth > kAlwaysFollowed ? wave->packet.active : 0)) {
    wave->packet.active &=
        length(wave->share[lane]) < kInvisibleShare ? ~lane_bit(lane) : ~LaneMask{0};
  }
  if (wave->depth > kAlwaysFollowed) {
    count_deep_rays(wave->packet.active);
  }
  (wave->packet.active != 0 ? waiting_ : spare_).push_back(std::move(wave));
}

void Shader::count_deep_rays(LaneMask lanes) {
  PerLane<std::int64_t>& counts = deep_rays_ ? *deep_rays_ : deep_rays_.emplace();
  for (const std::size_t lane : SetBits(lanes)) {
    if (++counts[lane] > limit_of(Limit::Rays)) {
      const Node* node = view_.world->top().node.get();
      for (const std::uint32_t index : tracer_.route(lane)) {
        node = node->children()[index].node.get();
      }
      fail(node->span(),
           "rays split at this glass until one sample has more than " + limit_text(Limit::Rays) +
               "; use fewer bounces, or keep reflectiveColor plus transparentColor below 1");
    }
  }
}

}  // namespace nr
