#include "courses/export/back_faces.h"

#include "accel/tracer.h"
#include "render/samples.h"

namespace nr {
namespace {

/// Returns a small size with the same aspect ratio.
PictureSize probing_size(PictureSize size) {
  constexpr double kRaysAcross = 400;
  const double scale = kRaysAcross / std::max(size.width, size.height);
  const auto scaled = [&](int side) { return static_cast<int>(std::ceil(scale * side)); };
  return {scaled(size.width), scaled(size.height)};
}

/// A ray that grazes an outline may meet it from either side, by rounding.
bool meets_from_behind(Vector direction, Normal outward) {
  constexpr double kGrazing = 1e-3;
  return dot(outward, direction) > kGrazing;
}

const Node* shape_at(const Route& route, const World& world) {
  const Node* node = world.top().node.get();
  for (const std::uint32_t index : route) {
    node = node->children()[index].node.get();
  }
  return node;
}

}  // namespace

const Node* shape_seen_from_behind(View view) {
  view.options.size = probing_size(view.options.size);
  Tracer tracer(*view.world, *view.kernel);
  const auto surfaces = std::make_unique<InteractionLanes>();
  const Node* found = nullptr;
  const auto probe = [&](const SampleBatch& batch) {
    if (found != nullptr) {
      return;
    }
    const LaneMask hit = tracer.find_closest(batch.packet);
    tracer.describe(*surfaces);
    for (const std::size_t lane : SetBits(hit)) {
      if (meets_from_behind(batch.packet.rays.direction[lane], surfaces->outward[lane])) {
        found = shape_at(tracer.route(lane), *view.world);
        return;
      }
    }
  };
  for_each_batch(whole(view.options.size), Lens(view), Sampler({}), 1, probe);
  return found;
}

}  // namespace nr
