// `nestray explain`: one ray, step by step, as the tracer and the integrator of a render see it.
#pragma once

#include "image/compare.h"
#include "render/integrators/path_log.h"
#include "render/integrators/ray_log.h"
#include "render/view.h"

namespace nr {

/// The first few stretches of a ray that lie in a solid, and in each of its operands.
struct SolidIntervals {
  std::vector<Interval> result;
  std::vector<std::vector<Interval>> operands;  ///< A Difference's cutters are one.
};

/// One node on the way down to a hit.
struct ExplainedStep {
  const Node* node = nullptr;
  Affine world_from_local;
  Ray ray;  ///< This is in the node's frame, with its direction not renormalised.
  std::optional<SolidIntervals> intervals = std::nullopt;
};

struct ExplainedRay {
  LoggedRay log;
  Color factor = grey(1);  ///< Its parent multiplies its colour by this.
  Color color;             ///< This includes all that its children add.
  std::vector<std::size_t> children;

  // These are set for a hit.
  std::string path;
  std::vector<ExplainedStep> steps;
  Point local_point;
  Normal local_normal;    ///< A unit vector.
  Normal carried_normal;  ///< That by the inverse transpose, before it is made a unit vector.
};

struct Explanation {
  const View* view = nullptr;
  std::vector<ExplainedRay> rays;  ///< The first is the one asked about.
  PathLog path;  ///< Under the path integrator, `rays` has only the first, and this tells the rest.
  Color encoded;               ///< Its colour through the scene's encoding, not clamped.
  std::array<int, 3> bytes{};  ///< What a picture would store.
};

/// The view must outlive the result, and should have one sample in a pixel. Fails on a pixel that
/// is outside the picture, and on a ray with no direction.
Explanation explain(const View& view, const PixelFormat& format,
                    const std::variant<Pixel, Ray>& subject);

std::string explanation_text(const Explanation& explanation);

/// "PointLight lamp (desk.txt:4)".
std::string light_text(const PlacedLight& light);

std::string_view name_of(RayKind kind);
std::string_view name_of(PathEnd end);

}  // namespace nr
