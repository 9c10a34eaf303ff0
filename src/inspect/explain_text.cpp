#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "inspect/explain.h"
#include "inspect/figures.h"

namespace nr {
namespace {

/// Rays deeper than this are indented no further.
constexpr int kDeepestRayIndent = 10;

std::string ray_text(const Ray& ray) {
  return fmt::format("from {} along {}", figures(ray.origin), figures(ray.direction));
}

std::string node_title(const Node& node) {
  return fmt::format("{}{}{} ({})", kind_of(node), node.name().empty() ? "" : " ", node.name(),
                     place_text(node));
}

class Narrator {
 public:
  explicit Narrator(const Explanation& explanation)
      : explanation_(explanation), view_(*explanation.view) {}

  std::string narrate() {
    explanation_.path.empty() ? tell_ray(explanation_.rays.front()) : tell_path();
    const auto& bytes = explanation_.bytes;
    line(0, fmt::format("pixel: {} {} {}", bytes[0], bytes[1], bytes[2]));
    return text_;
  }

 private:
  std::string indent(int steps) const {
    return std::string(static_cast<std::size_t>(margin_ + 2 * steps), ' ');
  }
  void line(int steps, const std::string& text) { text_ += indent(steps) + printable(text) + "\n"; }

  /// Its recursion is bounded by Limit::Bounces.
  void tell_ray(const ExplainedRay& ray) {
    const int outer_margin = std::exchange(margin_, 2 * std::min(ray.log.depth, kDeepestRayIndent));
    line(0, fmt::format("{} ray {}", name_of(ray.log.kind), ray_text(ray.log.ray)));
    if (ray.log.hit) {
      tell_steps(ray);
      tell_hit(ray, *ray.log.hit);
      tell_shading(ray, *ray.log.hit);
    } else {
      line(1, "hits nothing, and takes the background");
    }
    for (const std::size_t child : ray.children) {
      tell_ray(explanation_.rays[child]);
    }
    const std::string added =
        fmt::format(", times {}, adds {}", figures(ray.factor), figures(ray.factor * ray.color));
    line(1, "colour " + figures(ray.color) + (ray.log.depth > 0 ? added : ""));
    margin_ = outer_margin;
  }

  void tell_path() {
    const ExplainedRay& first = explanation_.rays.front();
    for (std::size_t i = 0; i < explanation_.path.size(); ++i) {
      const PathVertex& vertex = explanation_.path[i];
      line(0, (i == 0 ? "camera ray " : fmt::format("ray {} ", i + 1)) + ray_text(vertex.ray));
      if (i == 0 && first.log.hit) {
        tell_steps(first);
        tell_hit(first, *first.log.hit);
      } else if (vertex.route) {
        line(1, fmt::format("hits {} at {}", route_text(*view_.world->top().node, *vertex.route),
                            figures(vertex.point)));
      }
      tell_vertex(vertex);
    }
    line(0, "colour " + figures(first.color) + ", of this one path; --seed N follows another");
  }

  void tell_vertex(const PathVertex& vertex) {
    line(1, "throughput " + figures(vertex.throughput));
    if (!is_black(vertex.emitted)) {
      line(1, (vertex.route ? "its own light adds " : "the background adds ") +
                  figures(vertex.emitted));
    }
    if (!is_black(vertex.direct)) {
      line(1, "the sampled lights add " + figures(vertex.direct));
    }
    if (const std::optional<BsdfSample>& bounce = vertex.bounce) {
      line(1, fmt::format("{} lobe, {} {}, weight {}", name_of(bounce->kind),
                          is_specular(bounce->kind) ? "chance" : "pdf", figure(bounce->pdf),
                          figures(bounce->weight)));
    }
    if (vertex.survival < 1) {
      line(1, "Russian roulette lets it go on with a chance of " + figure(vertex.survival));
    }
    if (vertex.end != PathEnd::None) {
      line(1, fmt::format("the path ends: {}", name_of(vertex.end)));
    }
  }

  void tell_steps(const ExplainedRay& ray) {
    for (const ExplainedStep& step : ray.steps) {
      line(1, "into " + node_title(*step.node));
      if (step.node->is(GroupKind::Transform) || step.node->parent_from_local() != Affine{}) {
        line(2, "its matrix");
        text_ += matrix_text(step.node->parent_from_local(), indent(2));
        line(2, "the composite, world from local");
        text_ += matrix_text(step.world_from_local, indent(2));
        line(2, "the ray here is " + ray_text(step.ray));
      }
      if (step.intervals) {
        tell_intervals(*step.node, *step.intervals);
      }
    }
  }

  void tell_intervals(const Node& solid, const SolidIntervals& intervals) {
    const auto text_of_all = [](const std::vector<Interval>& stretches) {
      std::string text;
      for (const auto& [enter, leave] : stretches) {
        text += fmt::format("{}{} to {}", text.empty() ? "from t = " : ", ", figure(enter),
                            figure(leave));
      }
      return text.empty() ? "nowhere" : text;
    };
    for (std::size_t i = 0; i < intervals.operands.size(); ++i) {
      const std::string operand = !solid.is(GroupKind::Difference) ? fmt::format("child {}", i + 1)
                                  : i == 0                         ? "the first child"
                                                                   : "the cutters";
      line(2, fmt::format("the ray is in {} {}", operand, text_of_all(intervals.operands[i])));
    }
    line(2, fmt::format("the {} keeps it {}", kind_of(solid), text_of_all(intervals.result)));
  }

  void tell_hit(const ExplainedRay& ray, const LoggedHit& hit) {
    line(1,
         fmt::format("hits {} at t = {}, from {}", route_text(*view_.world->top().node, hit.route),
                     figure(hit.surface.t), hit.is_back ? "inside or behind" : "the front"));
    line(2, fmt::format("local point {}, local normal {}", figures(ray.local_point),
                        figures(ray.local_normal)));
    line(2, "by the inverse transpose " + figures(ray.carried_normal));
    line(2, fmt::format("world point {}, world normal {}", figures(hit.surface.point),
                        figures(hit.surface.outward)));
    if (hit.surface.shading != hit.surface.outward) {
      line(2, "smoothed normal " + figures(hit.surface.shading));
    }
  }

  void tell_shading(const ExplainedRay& ray, const LoggedHit& hit) {
    if (hit.is_black) {
      return line(
          1, fmt::format("a back face is black in {}, unless -shade_back is given", view_.edition));
    }
    const MaterialParameters& parameters = hit.parameters;
    line(1, fmt::format("diffuse colour {}; ambient light adds {}", figures(parameters.diffuse),
                        figures(hit.ambient)));
    if (!is_black(parameters.emissive)) {
      line(1, "it emits " + figures(parameters.emissive));
    }
    for (std::size_t i = 0; i < hit.lights.size(); ++i) {
      tell_light(view_.stage.lights[i], hit.lights[i]);
    }
    if (view_.has_emitters()) {
      line(1, "area lights add " + figures(hit.area_lights));
    }
    if (ray.log.is_trapped) {
      line(1, std::string("total internal reflection: the refracted share is ") +
                  (view_.rules.trapped_light_reflects ? "mirrored" : "dropped"));
    }
    if (ray.log.is_last && !is_black(parameters.reflective + parameters.transparent)) {
      line(1, "the limit of " + counted(view_.options.shading.bounces, "bounce") +
                  " is reached, so no ray goes on");
    }
  }

  void tell_light(const PlacedLight& light, const LoggedLight& terms) {
    line(1, light_text(light));
    line(2, fmt::format("L = {}, N.L = {}, colour {}", figures(terms.toward), figure(terms.cosine),
                        figures(terms.arriving)));
    if (terms.blocker) {
      line(2, "shadowed by " + route_text(*view_.world->top().node, *terms.blocker));
    } else if (terms.cosine <= 0) {
      line(2, "behind the surface");
    } else {
      line(2, fmt::format("{}adds diffuse {} and specular {}",
                          terms.reaching == terms.arriving
                              ? ""
                              : "dimmed to " + figures(terms.reaching) + ", ",
                          figures(terms.diffuse), figures(terms.specular)));
    }
  }

  const Explanation& explanation_;
  const View& view_;
  int margin_ = 0;
  std::string text_;
};

}  // namespace

std::string explanation_text(const Explanation& explanation) {
  return Narrator(explanation).narrate();
}

std::string light_text(const PlacedLight& light) {
  return light.node != nullptr ? node_title(*light.node) : "the light at the camera";
}

std::string_view name_of(RayKind kind) {
  constexpr std::array<std::string_view, 3> kNames{"camera", "mirror", "refracted"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view name_of(PathEnd end) {
  constexpr std::array<std::string_view, 5> kNames{
      "", "it hits nothing", "it is absorbed", "it loses the roulette", "it has no bounces left"};
  return kNames[static_cast<std::size_t>(end)];
}

}  // namespace nr
