#include "render/lights/emitters.h"

#include <bit>

#include "math/hash.h"
#include "render/bsdf/scattering.h"
#include "render/lights/shape_sampling.h"

namespace nr {
namespace {

/// After choices this unlikely a number has few random bits left, and is replaced by a hash.
constexpr double kSpent = 0x1p-24;

/// Returns the shape in the frame that the primitive's matrix leads to. A mesh's triangle, and a
/// sphere that has no matrix, are made in `spare`.
const Shape& shape_of(const Primitive& primitive, std::uint32_t part, Shape& spare) {
  if (primitive.local_from_aggregate == nullptr) {
    return spare = std::get<Sphere>(primitive.geometry);
  }
  const auto* mesh = std::get_if<MeshShape>(primitive.node->shape());
  return mesh != nullptr ? spare = Triangle{mesh->mesh->vertices_of(part)}
                         : *primitive.node->shape();
}

/// These are the columns of the matrix's inverse, times its determinant.
std::array<Vector, 3> cofactors_of(const Affine& m) {
  return {cross(m.rows[1], m.rows[2]), cross(m.rows[2], m.rows[0]), cross(m.rows[0], m.rows[1])};
}

}  // namespace

struct Emitters::Draft {
  explicit Draft(const Key& key) { set->key = key; }

  /// `area` is what the emitter's own material, or else that from above, would light up.
  void add(const Emitter& emitter, Extent extent, double area, double power_below = 0) {
    // Of a large cutter, only what lies in the solid's box can shine.
    if (const Aggregate& whole = *set->key.aggregate;
        is_solid(whole.operation) && !whole.is_unbounded) {
      const Extent kept = extent_of(overlap_of(extent.box, whole.extent.box));
      const double share = std::pow(kept.radius / extent_of(extent.box).radius, 2);
      area *= share;
      power_below *= share;
      extent = share < 1 ? kept : extent;
    }
    const LightPower power{power_below + emitter.emission.value_or(0) * area,
                           !emitter.emission && set->key.may_inherit ? area : 0};
    const double sum = power.under(1);
    if (sum > 0 && sum < kInfinity && is_finite(extent.box.size())) {
      set->emitters.push_back(emitter);
      items.push_back({extent.box, power});
      extents.push_back(extent);
    }
  }

  std::shared_ptr<EmitterSet> set = std::make_shared<EmitterSet>();
  std::vector<LightTree::Item> items;
  std::vector<Extent> extents;
  std::uint32_t next = 0;  ///< This is the first primitive that is not yet listed.
};

/// The state of a sample on its way down.
struct Emitters::Descent {
  /// Takes the receiver into a frame below. Its normal goes by the inverse transpose.
  void enter(const Affine& m) {
    local_from_world = is_at_top ? m : m * local_from_world;
    is_at_top = false;
    receiver.point = m * receiver.point;
    if (const Normal n = receiver.normal; n != Normal{}) {
      const auto [x, y, z] = cofactors_of(m);
      const Normal turned = unit(Normal{dot(x, n), dot(y, n), dot(z, n)});
      receiver.normal = dot(m.rows[0], x) < 0 ? -turned : turned;
    }
  }

  Receiver receiver;
  Affine local_from_world = {};
  bool is_at_top = true;
  double emission = 0;  ///< This is that of the current material.
  double chance = 1;
};

// A set needs the power of the sets below it, so drafts wait on a stack until those are made.
Emitters::Emitters(std::shared_ptr<const World> world, Kind kind, const Emitters* previous)
    : world_(std::move(world)), kind_(kind) {
  previous = previous != nullptr && previous->kind_ == kind ? previous : nullptr;
  const Key top{&world_->top(), false, false};
  std::vector<Draft> open;
  if (known_set(top, previous) == nullptr) {
    open.emplace_back(top);
  }
  while (!open.empty()) {
    Draft& draft = open.back();
    if (draft.set->key.aggregate->mesh) {
      add_triangles(draft);
    } else if (const std::optional<Key> missing = add_primitives(draft, previous)) {
      open.emplace_back(*missing);
      continue;
    }
    draft.set->tree = LightTree(draft.items);
    draft.set->extent =
        extent_around(draft.extents.size(), [&](std::size_t i) { return draft.extents[i]; });
    sets_[draft.set->key] = draft.set;
    open.pop_back();
  }
  top_ = sets_.at(top).get();
  are_plain_lights_ =
      std::all_of(top_->emitters.begin(), top_->emitters.end(), [&](const Emitter& emitter) {
        return !emitter.is_moved &&
               as_area_light(top.aggregate->primitives[emitter.index].material) != nullptr;
      });
}

const Emitters::EmitterSet* Emitters::known_set(const Key& key, const Emitters* previous) {
  if (previous != nullptr && previous->sets_.contains(key)) {
    for (std::vector<Key> waiting{key}; !waiting.empty();) {
      const auto [adopted, is_new] = sets_.insert(*previous->sets_.find(waiting.back()));
      waiting.pop_back();
      for (const Emitter& emitter :
           is_new ? std::span(adopted->second->emitters) : std::span<const Emitter>()) {
        if (emitter.below != nullptr) {
          waiting.push_back(emitter.below->key);
        }
      }
    }
  }
  const auto found = sets_.find(key);
  return found != sets_.end() ? found->second.get() : nullptr;
}

double Emitters::emission_of(const Material* material) const {
  return kind_ == Kind::All || as_area_light(material) != nullptr ? mean_emission(material) : 0;
}

/// Returns the key of a set below that must be made before it can go on.
std::optional<Emitters::Key> Emitters::add_primitives(Draft& draft, const Emitters* previous) {
  const Key key = draft.set->key;
  for (; draft.next < key.aggregate->primitives.size(); ++draft.next) {
    const Primitive& primitive = key.aggregate->primitives[draft.next];
    Emitter emitter{draft.next, std::nullopt};
    if (primitive.material != nullptr) {
      emitter.emission = emission_of(primitive.material);
    }
    const bool may_glow = emitter.emission ? *emitter.emission > 0 : key.may_inherit;
    const auto* const* nested = std::get_if<const Aggregate*>(&primitive.geometry);
    if (nested != nullptr) {
      const auto* mesh = std::get_if<MeshShape>(primitive.node->shape());
      const Key below{*nested, may_glow, mesh != nullptr && mesh->uses_materials};
      emitter.below = known_set(below, previous);
      if (emitter.below == nullptr) {
        return below;
      }
    }
    if (nested != nullptr ? emitter.below->tree.empty() : !may_glow) {
      continue;
    }
    const Affine* inward = primitive.local_from_aggregate;
    const Affine outward = inward != nullptr ? inverse(*inward).value_or(Affine{}) : Affine{};
    emitter.is_moved = outward != Affine{};
    if (nested != nullptr) {
      const LightPower power = emitter.below->tree.power();
      const double scale = area_scale(outward);
      draft.add(emitter, outward * emitter.below->extent, scale * power.unpainted_area,
                scale * power.own);
    } else {
      Shape spare;
      const Shape& shape = shape_of(primitive, 0, spare);
      draft.add(emitter, quick_extent(shape, outward), sampled_area(shape, outward));
    }
  }
  return std::nullopt;
}

void Emitters::add_triangles(Draft& draft) const {
  const Key key = draft.set->key;
  const MeshShape shape{key.aggregate->mesh, false, key.uses_materials};
  const auto glows = [&](const MaterialPtr& own) { return own && emission_of(own.get()) > 0; };
  const std::vector<MaterialPtr>& materials = shape.mesh->materials;
  if (!key.may_inherit &&
      !(key.uses_materials && std::any_of(materials.begin(), materials.end(), glows))) {
    return;
  }
  for (std::uint32_t i = 0; i < shape.mesh->triangles.size(); ++i) {
    const Material* own = shape.own_material(i);
    const Triangle triangle{shape.mesh->vertices_of(i)};
    draft.add({i, own != nullptr ? std::optional(emission_of(own)) : std::nullopt},
              extent_of(triangle.bounds({})), sampled_area(triangle, {}));
  }
}

/// Returns a shape's primitive, or null if no emitter can reach the receiver.
const Primitive* Emitters::choose(double& u, Descent& down, std::uint32_t& part) const {
  const Primitive* chosen = nullptr;
  auto hash = std::bit_cast<std::uint64_t>(u);
  double chance_when_fresh = 1;
  for (const EmitterSet* set = top_; set != nullptr;) {
    const auto choice = set->tree.choose(down.receiver, down.emission, u);
    if (!choice) {
      return nullptr;
    }
    down.chance *= choice->chance;
    if (down.chance < kSpent * chance_when_fresh) {
      hash = hash_in(hash, 0);
      u = unit_interval(hash);
      chance_when_fresh = down.chance;
    }
    const Emitter& emitter = set->emitters[choice->item];
    const Aggregate& aggregate = *set->key.aggregate;
    down.emission = emitter.emission.value_or(down.emission);
    set = emitter.below;
    if (aggregate.mesh) {
      part = emitter.index;
    } else {
      chosen = &aggregate.primitives[emitter.index];
      if (emitter.is_moved) {
        down.enter(*chosen->local_from_aggregate);
      }
    }
  }
  return down.emission > 0 ? chosen : nullptr;
}

/// A warp is for paths, which take one sample at each point. Whitted's integrator takes several, in
/// strata.
std::optional<RectangleWarp> Emitters::warp_of(const Shape& shape, const Receiver& receiver) const {
  const auto* rectangle = std::get_if<Rectangle>(&shape);
  if (kind_ == Kind::All && rectangle != nullptr && RectangleWarp::fits(*rectangle, receiver)) {
    return RectangleWarp(*rectangle, receiver);
  }
  return std::nullopt;
}

[[gnu::flatten]] std::optional<AreaLightChoice> Emitters::choose_area_light(
    const Receiver& receiver, double& u) const {
  const std::optional<LightTree::Choice> choice = top_->tree.choose(receiver, 0, u);
  if (!choice || choice->chance < kSpent) {
    return std::nullopt;
  }
  const Primitive& light = top_->key.aggregate->primitives[top_->emitters[choice->item].index];
  return AreaLightChoice{&std::get<Rectangle>(*light.node->shape()),
                         &std::get<Phong>(light.material->look).emissive, choice->chance};
}

[[gnu::flatten]] std::optional<EmitterSample> Emitters::sample(const Receiver& receiver,
                                                               Uv u) const {
  Descent down{receiver};
  std::uint32_t part = 0;
  const Primitive* chosen = choose(u.u, down, part);
  if (chosen == nullptr) {
    return std::nullopt;
  }
  Shape spare;
  const Shape& shape = shape_of(*chosen, part, spare);
  ShapeSample local;
  if (const std::optional<RectangleWarp> warp = warp_of(shape, down.receiver)) {
    const Uv place = warp->place(u);
    local = {{down.receiver.point + warp->offset_to(place), 0, {}}, warp->pdf(place)};
  } else {
    local = sample_shape(shape, down.receiver.point, u);
  }
  const Vector local_offset = local.at.point - down.receiver.point;
  Vector offset = local_offset;
  if (!down.is_at_top) {
    const auto [x, y, z] = cofactors_of(down.local_from_world);
    offset = (offset.x * x + offset.y * y + offset.z * z) / dot(down.local_from_world.rows[0], x);
  }
  const double distance = length(offset);
  const Vector toward = (1 / distance) * offset;
  const double pdf = down.chance * local.pdf *
                     (down.is_at_top ? 1 : solid_angle_ratio(down.local_from_world, toward));
  if (!(pdf > 0 && pdf < kInfinity)) {
    return std::nullopt;
  }
  const double margin = EmitterSample::margin(receiver.point, distance);
  const Color* radiance = nullptr;
  if (const Phong* light = as_area_light(chosen->material)) {
    const auto& rectangle = std::get<Rectangle>(shape);
    if (dot(cross(rectangle.u, rectangle.v), local_offset) >= 0) {
      return std::nullopt;
    }
    radiance = &light->emissive;
  }
  return EmitterSample{toward, distance - margin, distance + margin, pdf, radiance};
}

double Emitters::pdf(Receiver receiver, std::span<const Primitive* const> primitives,
                     std::uint32_t part, Point point) const {
  Descent down{receiver};
  const EmitterSet* set = top_;
  for (std::size_t depth = 0; set != nullptr; ++depth) {
    const Aggregate& aggregate = *set->key.aggregate;
    const std::uint32_t index =
        aggregate.mesh
            ? part
            : static_cast<std::uint32_t>(primitives[depth] - aggregate.primitives.data());
    const auto emitter =
        std::partition_point(set->emitters.begin(), set->emitters.end(),
                             [&](const Emitter& other) { return other.index < index; });
    if (emitter == set->emitters.end() || emitter->index != index) {
      return 0;
    }
    down.chance *= set->tree.chance_of(static_cast<std::uint32_t>(emitter - set->emitters.begin()),
                                       down.receiver, down.emission);
    down.emission = emitter->emission.value_or(down.emission);
    if (emitter->is_moved) {
      down.enter(*primitives[depth]->local_from_aggregate);
    }
    set = emitter->below;
  }
  Shape spare;
  const Point local = down.local_from_world * point;
  const Shape& shape = shape_of(*primitives.back(), part, spare);
  const std::optional<RectangleWarp> warp = warp_of(shape, down.receiver);
  const double pdf =
      down.chance *
      (warp ? warp->pdf(warp->place_of(local - down.receiver.point))
            : shape_pdf(shape, down.receiver.point, {local, part, local - down.receiver.point})) *
      solid_angle_ratio(down.local_from_world, unit(point - receiver.point));
  return down.emission > 0 && pdf > 0 && pdf < kInfinity ? pdf : 0;
}

}  // namespace nr
