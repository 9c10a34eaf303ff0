#include "render/lights/caustic_casters.h"

#include "render/bsdf/bsdf.h"

namespace nr {
namespace {

/// Whether most of the light that meets the material goes on sharply, in another direction.
bool casts_caustics(const Material* material) {
  const Phong* phong = material != nullptr ? std::get_if<Phong>(&material->look) : nullptr;
  if (phong == nullptr) {
    return false;
  }
  if (const Physical* physical = phong->physical.get()) {
    return physical->roughness < kSmooth &&
           std::max(physical->metallic, physical->is_thin ? 0 : physical->transmission) > 0.5;
  }
  const bool bends = !phong->is_thin && phong->refraction_index != 1;
  return max_component(phong->reflective + (bends ? phong->transparent : Color{})) > 0.5;
}

/// The ball is in the frame of the primitive's aggregate. A plane has none.
std::optional<Sphere> bounding_ball(const Primitive& primitive) {
  if (const auto* sphere = std::get_if<Sphere>(&primitive.geometry)) {
    return *sphere;
  }
  const Affine outward = inverse(*primitive.local_from_aggregate).value_or(Affine{});
  const auto* const* nested = std::get_if<const Aggregate*>(&primitive.geometry);
  const Extent extent = nested != nullptr ? outward * (*nested)->extent
                                          : quick_extent(*primitive.node->shape(), outward);
  return extent.box.empty() ? std::nullopt : std::optional(Sphere{extent.center, extent.radius});
}

}  // namespace

CausticCasters::CausticCasters(const View& view) {
  // Every rough hit looks at each ball, so with more than these none is aimed at.
  constexpr std::size_t kMostBalls = 8;
  // An even sky casts no caustics, and the light of a point passes straight through glass.
  if (!view.has_emitters() && !view.samples_sky()) {
    return;
  }
  for (const Primitive& primitive : view.world->top().primitives) {
    if (const auto ball =
            casts_caustics(primitive.material) ? bounding_ball(primitive) : std::nullopt) {
      balls_.push_back({*ball});
    }
    if (balls_.size() > kMostBalls) {
      balls_.clear();
      return;
    }
  }
}

void CausticCasters::look_from(Point point, Vector facing, double brightness) {
  // A white path aims this many rays at a ball for each that a matt surface sends there by chance.
  constexpr double kRaysForEach = 4;
  facing_ = facing;
  for (Ball& ball : balls_) {
    const Vector offset = ball.sphere.center - point;
    const double per_distance = 1 / length(offset);
    const double sine = ball.sphere.radius * per_distance;
    ball.toward = per_distance * offset;
    ball.depth = 1 - std::sqrt(std::max(1 - sine * sine, 0.0));
    // A ball whose middle is on the horizon still shows its upper half.
    const double cosine = dot(ball.toward, facing) + 0.25 * sine;
    const bool is_seen = sine < 1 && cosine > 0 && ball.depth > 0;
    ball.chance = is_seen ? std::min(2 * kRaysForEach * brightness * cosine * ball.depth, 1.0) : 0;
    ball.density = is_seen ? ball.chance / (2 * kPi * ball.depth) : 0;
  }
}

double CausticCasters::weight_of(Vector direction, double pdf) const {
  double aimed = 0;
  for (const Ball& ball : balls_) {
    aimed += 1 - dot(direction, ball.toward) <= ball.depth ? ball.density : 0;
  }
  return aimed > 0 && dot(direction, facing_) > 0 ? pdf / (pdf + aimed) : 1;
}

}  // namespace nr
