#include "render/bsdf/media.h"

#include <cassert>

#include <algorithm>

namespace nr {
namespace {

/// Materials that were written twice, as in a loop, are one too.
bool is_same_glass(const Material* a, const Material* b) {
  if (a == b || a == nullptr || b == nullptr) {
    return a == b;
  }
  const auto* first = std::get_if<Phong>(&a->look);
  const auto* second = std::get_if<Phong>(&b->look);
  return first != nullptr && second != nullptr && *first == *second;
}

}  // namespace

Medium Media::start_at(Point point, Tracer& tracer) {
  constexpr int kMostSurfaces = 1000;
  // It goes up, out of any water, and along no edge that a person would write.
  const Vector direction = unit(Vector{0.1137, 0.9719, 0.2063});
  const auto packet = std::make_unique<RayPacket>();
  const auto surfaces = std::make_unique<InteractionLanes>();
  packet->add(0, {point, direction}, 0x1p-40 * magnitude(point) + 0x1p-1000);
  std::map<std::pair<double, const Material*>, std::pair<int, Solid>> net_exits;
  for (int i = 0; i < kMostSurfaces && tracer.find_closest(*packet) != 0; ++i) {
    tracer.describe(*surfaces);
    const SurfaceInteraction surface = (*surfaces)[0];
    evaluate_material(surface, {direction, 0}, rules_, parameters_);
    list_crossed(tracer, 0, surface, {direction, 0}, parameters_);
    for (const Crossed& crossed : crossed_) {
      if (!crossed.is_thin && (crossed.solid.is_closed || crossed.is_plane)) {
        auto& [count, solid] =
            net_exits[{crossed.solid.volume, crossed.body ? nullptr : crossed.solid.material}];
        count += crossed.is_entered ? -1 : 1;
        solid = crossed.body && solid.material != nullptr ? solid : crossed.solid;
      }
    }
    packet->t_min[0] = tracer.t_beyond(0, surface);
  }
  solids_.resize(1);
  Medium medium = Medium::Air;
  for (auto exits = net_exits.rbegin(); exits != net_exits.rend(); ++exits) {
    for (int i = 0; i < exits->second.first; ++i) {
      medium = with(medium, exits->second.second);
    }
  }
  kept_ = solids_.size();
  return medium;
}

Medium Media::start_at(const Camera& camera, Tracer& tracer) {
  const bool has_place = std::holds_alternative<Perspective>(camera.lens) || camera.clipping;
  return has_place ? start_at(camera.center, tracer) : Medium::Air;
}

Interface Media::cross(Medium medium, Tracer& tracer, std::size_t lane,
                       const SurfaceInteraction& surface, const Footprint& footprint,
                       const MaterialParameters& parameters) {
  Interface interface;
  interface.t_beyond = tracer.t_beyond(lane, surface);
  interface.error_bound = list_crossed(tracer, lane, surface, footprint, parameters);

  // Entries come first, so that a ray that only touches an edge leaves what it has just entered.
  Medium before = medium;
  Medium after = medium;
  for (const Crossed& crossed : crossed_) {
    after = crossed.is_entered && !crossed.is_thin ? with(after, crossed.solid) : after;
  }
  for (Crossed& crossed : crossed_) {
    if (!crossed.is_entered && !crossed.is_thin) {
      take_material_of_body(crossed, after);
      // A ray may meet an open surface from behind, with no way in that it could have seen.
      const std::optional<Medium> left = without(after, crossed.solid);
      before = left ? before : with(before, crossed.solid);
      after = left.value_or(after);
    }
  }
  interface.beyond = after;
  before = past_sheets(before, after);
  after = past_sheets(after, before);

  for (auto crossed = crossed_.begin(); crossed != crossed_.end(); ++crossed) {
    const bool is_repeat = std::any_of(crossed_.begin(), crossed, [&](const Crossed& earlier) {
      return is_same_glass(earlier.solid.material, crossed->solid.material);
    });
    if (!is_repeat && tints(*crossed, before, after)) {
      interface.is_real |= crossed->is_thin || !crossed->solid.is_closed ||
                           !is_same_glass(top(before).material, top(after).material);
      interface.transmittance = interface.transmittance * crossed->transmittance;
      interface.shadow_transmittance =
          interface.shadow_transmittance *
          mix(crossed->transmittance, grey(1), crossed->shadowless_share);
    }
  }
  interface.index_ratio = top(before).refraction_index / top(after).refraction_index;
  return interface;
}

Color Media::transmittance(Medium medium, double distance) const {
  const auto left = [&](double absorption) {
    return absorption > 0 ? std::exp(-absorption * distance) : 1;
  };
  const Color absorption = top(medium).absorption;
  return {left(absorption.r), left(absorption.g), left(absorption.b)};
}

/// Fills `crossed_`. Returns how far off the hit a ray must start to be clear of them all.
double Media::list_crossed(Tracer& tracer, std::size_t lane, const SurfaceInteraction& surface,
                           const Footprint& footprint, const MaterialParameters& parameters) {
  crossed_.clear();
  add_crossed(surface, tracer.shape(lane), footprint.direction, parameters);
  double error_bound = surface.error_bound;
  tracer.list_ties(lane, surface, ties_);
  for (const Tie& tie : ties_) {
    evaluate_material(tie.surface, footprint, rules_, parameters_);
    add_crossed(tie.surface, tie.shape, footprint.direction, parameters_);
    const double apart = std::abs(dot(tie.surface.point - surface.point, surface.outward));
    error_bound = std::max(error_bound, apart + tie.surface.error_bound);
  }
  return error_bound;
}

void Media::add_crossed(const SurfaceInteraction& surface, HitShape placed, Vector direction,
                        const MaterialParameters& parameters) {
  // Faces of one solid that coincide are one face.
  if (placed.solid && std::ranges::count(crossed_, placed.solid->place, &Crossed::body) > 0) {
    return;
  }
  Crossed& crossed = crossed_.emplace_back();
  crossed.solid.material = surface.material;
  crossed.solid.refraction_index = parameters.refraction_index;
  crossed.solid.absorption = parameters.absorption;
  crossed.is_entered = dot(surface.outward, direction) <= 0;
  crossed.transmittance = parameters.transparent;
  crossed.shadowless_share = parameters.shadowless_share;
  crossed.is_plane = std::holds_alternative<Plane>(*placed.shape);
  if (parameters.is_thin) {
    return;
  }
  std::optional<double> volume;
  if (placed.solid) {
    crossed.body = placed.solid->place;
    volume = placed.solid->volume;
  } else if (const auto* mesh = std::get_if<MeshShape>(placed.shape)) {
    const auto [known, is_new] = mesh_volumes_.try_emplace({mesh->mesh.get(), surface.material});
    volume = known->second =
        is_new ? enclosed_volume(*placed.shape, surface.material) : known->second;
  } else {
    volume = enclosed_volume(*placed.shape, surface.material);
  }
  crossed.solid.is_closed = volume.has_value();
  crossed.solid.volume = volume ? *volume / placed.local_volume : kInfinity;
  // A flat box is a sheet, and so is an open surface that only tints.
  crossed.is_thin =
      volume ? *volume == 0 : parameters.refraction_index == 1 && is_black(parameters.absorption);
}

/// A solid's faces may differ in material, and its medium is that of the face that let the ray in.
void Media::take_material_of_body(Crossed& crossed, Medium medium) const {
  for (; crossed.body && medium != Medium::Air; medium = top(medium).next) {
    if (top(medium).is_closed && top(medium).volume == crossed.solid.volume) {
      crossed.solid = top(medium);
      return;
    }
  }
}

/// What an open surface bounds has no size, so it takes the place of the medium that it stands in.
Medium Media::with(Medium medium, Solid solid) {
  solid.volume = solid.is_closed ? solid.volume : top(medium).volume;
  solid.next = medium;
  while (solid.next != Medium::Air && top(solid.next).volume < solid.volume) {
    solid.next = top(solid.next).next;
  }
  assert(static_cast<std::size_t>(solid.next) < solids_.size());
  solids_.push_back(solid);
  return relinked(medium, solid.next, static_cast<Medium>(solids_.size() - 1));
}

/// Returns none if the ray is in no such solid. Any open surface ends what another began, since the
/// faces of a prism may differ in material.
std::optional<Medium> Media::without(Medium medium, const Solid& solid) {
  Medium found = Medium::Air;
  int best_match = 0;
  for (Medium at = medium; at != Medium::Air; at = top(at).next) {
    const Solid& other = top(at);
    const bool is_same = is_same_glass(other.material, solid.material);
    const int match = solid.is_closed ? (is_same ? 1 + int{other.volume == solid.volume} : 0)
                                      : (other.is_closed ? 0 : 1 + int{is_same});
    found = match > best_match ? at : found;
    best_match = std::max(best_match, match);
  }
  return best_match > 0 ? std::optional(relinked(medium, found, top(found).next)) : std::nullopt;
}

/// A window of one sheet would hide every solid of its own glass behind it. So where the `other`
/// side of an interface is such a solid, this returns the medium that the sheet stands in.
Medium Media::past_sheets(Medium medium, Medium other) const {
  while (medium != Medium::Air && !top(medium).is_closed && top(other).is_closed &&
         is_same_glass(top(medium).material, top(other).material)) {
    medium = top(medium).next;
  }
  return medium;
}

/// Copies a list from `from` up to `until`, and puts `tail` after it.
Medium Media::relinked(Medium from, Medium until, Medium tail) {
  const std::size_t first = solids_.size();
  for (Medium at = from; at != until; at = top(at).next) {
    Solid copy = top(at);
    copy.next = copy.next == until ? tail : static_cast<Medium>(solids_.size() + 1);
    solids_.push_back(copy);
  }
  return from == until ? tail : static_cast<Medium>(first);
}

/// A closed surface tints where the ray enters or leaves the body of its material.
bool Media::tints(const Crossed& crossed, Medium before, Medium after) const {
  const Material* material = crossed.solid.material;
  const auto is_in_body = [&](Medium medium) {
    while (medium != Medium::Air &&
           !(top(medium).is_closed && is_same_glass(top(medium).material, material))) {
      medium = top(medium).next;
    }
    return medium != Medium::Air;
  };
  return crossed.is_thin || !crossed.solid.is_closed || is_in_body(before) != is_in_body(after) ||
         is_same_glass(top(before).material, material) !=
             is_same_glass(top(after).material, material);
}

}  // namespace nr
