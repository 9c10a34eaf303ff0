// How a `Tracer` finds hits: past holes and culled faces, and with their ties.

#include "accel/tracer.h"

#include <algorithm>
#include <span>

#include "accel/traverse/workspace.h"

namespace nr {

Tracer::Tracer(const World& world, const Kernel& kernel, Culling culling)
    : world_(world), kernel_(kernel), workspace_(std::make_unique<Workspace>()), culling_(culling) {
  const SeeThrough through = world.top().node->summary().see_through;
  if (through.has_holes || (through.is_one_sided && culling == Culling::BackFaces)) {
    retraced_ = std::make_unique<RayPacket>();
  }
}

Tracer::~Tracer() = default;

LaneMask Tracer::find_closest(const RayPacket& packet) {
  return retraced_ ? find_past_holes(packet) : find_nearest_surface(packet);
}

LaneMask Tracer::find_any(const RayPacket& packet) {
  if (retraced_) {
    return find_past_holes(packet);
  }
  workspace_->hits.start(packet, Goal::Any);
  kernel_.find_any(world_.top(), *workspace_);
  return workspace_->hits.found();
}

LaneMask Tracer::find_nearest_surface(const RayPacket& packet) {
  workspace_->hits.start(packet, Goal::Closest);
  kernel_.find_closest(world_.top(), *workspace_);
  return workspace_->hits.found();
}

/// The kernel knows no textures. So a ray that lands in a hole is traced again, from just beyond.
LaneMask Tracer::find_past_holes(const RayPacket& packet) {
  constexpr int kMostHoles = 1000;
  const Hits& hits = workspace_->hits;
  RayPacket& again = *retraced_;
  again = packet;
  for (int holes = 0; again.active != 0 && holes < kMostHoles; ++holes) {
    again.active = lanes_in_holes(find_nearest_surface(again));
    if (holes == 0 && again.active == 0) {
      return hits.found();
    }
    for (const std::size_t lane : SetBits(again.active)) {
      again.t_min[lane] = hits.best().t[lane] + hits.tie_width(lane, hits.best().t[lane]);
    }
  }
  again.active = packet.active;
  lanes_in_holes(find_nearest_surface(again));
  return hits.found();
}

/// Where the closest hit is a hole and one that ties with it is not, that one takes its place.
LaneMask Tracer::lanes_in_holes(LaneMask lanes) {
  Hits& hits = workspace_->hits;
  LaneMask in_holes = 0;
  for (const std::size_t lane : SetBits(lanes)) {
    const Candidate closest = hits.closest(lane);
    if (!is_hole(lane, closest)) {
      prefer_decal(lane);
      continue;
    }
    const std::span<Candidate> ties = hits.ties(lane);
    const auto solid = std::find_if(ties.begin(), ties.end(), [&](const Candidate& tie) {
      return tie.t <= closest.t + hits.tie_width(lane, closest.t) && !is_hole(lane, tie);
    });
    if (solid != ties.end()) {
      hits.swap_with_closest(lane, *solid);
    } else {
      in_holes |= lane_bit(lane);
    }
  }
  return in_holes;
}

/// A cut-out has lost its tie for what its material may be. Where it is opaque, it wins after all.
void Tracer::prefer_decal(std::size_t lane) {
  Hits& hits = workspace_->hits;
  for (Candidate& tie : hits.ties(lane)) {
    const Candidate closest = hits.closest(lane);
    if (tie.t > closest.t + hits.tie_width(lane, closest.t) || is_hole(lane, tie)) {
      continue;
    }
    const Material* material = surface_.material;  // `is_hole` has just described the tie.
    if (material != nullptr && is_opaque_cut_out(*material, surface_.texture) &&
        hits.is_written_before(tie, closest)) {
      hits.swap_with_closest(lane, tie);
    }
  }
}

bool Tracer::is_hole(std::size_t lane, const Candidate& hit) {
  const SurfaceInteraction& surface = surface_of(lane, hit);
  const SeeThrough through =
      surface.material != nullptr ? surface.material->see_through : SeeThrough{};
  if (through.is_one_sided && culling_ == Culling::BackFaces &&
      dot(surface.outward, workspace_->hits.packet().rays.direction[lane]) > 0) {
    return true;
  }
  return through.has_holes && nr::is_hole(*surface.material, surface.texture);
}

double Tracer::t_beyond(std::size_t lane, const SurfaceInteraction& closest) const {
  return closest.t + std::max(workspace_->hits.tie_width(lane, closest.t), closest.error_bound);
}

bool Tracer::has_ties(std::size_t lane) const {
  return !workspace_->hits.ties(lane).empty();
}

void Tracer::list_ties(std::size_t lane, const SurfaceInteraction& closest,
                       std::vector<Tie>& list) {
  Hits& hits = workspace_->hits;
  const Vector direction = hits.packet().rays.direction[lane];
  list.clear();
  for (const Candidate& tie : hits.ties(lane)) {
    if (tie.t > closest.t + hits.tie_width(lane, closest.t) || (retraced_ && is_hole(lane, tie))) {
      continue;
    }
    // A ray through the edge between two triangles of a mesh crosses that mesh once.
    const SurfaceInteraction& surface = surface_of(lane, tie);
    const auto repeats = [&](const Visit& place, const SurfaceInteraction& other) {
      return place == tie.place && other.material == surface.material &&
             (dot(other.outward, direction) > 0) == (dot(surface.outward, direction) > 0);
    };
    if (!repeats(hits.place(lane), closest) &&
        std::none_of(list.begin(), list.end(),
                     [&](const Tie& other) { return repeats(other.hit.place, other.surface); })) {
      list.push_back({surface, shape_at(tie.place), tie});
    }
  }
}

const PerLane<double>& Tracer::distances() const {
  return workspace_->hits.best().t;
}

Candidate Tracer::closest(std::size_t lane) const {
  return workspace_->hits.closest(lane);
}

}  // namespace nr
