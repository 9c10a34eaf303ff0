#include "courses/export/drawing_flags.h"

#include <fmt/format.h>

#include "courses/export/back_faces.h"
#include "job/load.h"

namespace nr {
namespace {

/// Warns of a back that the course will shade otherwise. Returns whether there is one.
bool note_back_faces(const Job& job, const Scene& scene, const Translation& translation) {
  const BackFaces own = translation.source.back_faces;
  if (own == BackFaces::Black || own == translation.target.conventions->back_faces) {
    return false;
  }
  const Node* shape = shape_seen_from_behind(view_of(job, scene));
  if (shape != nullptr) {
    translation.losses.note(
        shape->span(),
        fmt::format("lights only a surface's front, and the camera sees this one from behind; {}",
                    translation.target.has_shade_back ? "draw it with -shade_back"
                                                      : "turn it around, or move the camera"));
  }
  return shape != nullptr;
}

void add_ray_flags(const Shading& shading, const Optics& optics, const CourseDefaults& defaults,
                   std::vector<std::string>& flags) {
  if (shading.shadows != defaults.shadows) {
    flags.emplace_back(shading.shadows ? "-shadows" : "-no_shadows");
  }
  // Unneeded, it would make mirrors of the shiny shapes in some courses.
  // A course's program follows every ray, so it needs a limit where this scene has none.
  const int bounces = shading.bounces < int_limit(Limit::Bounces) ? shading.bounces : kUsualBounces;
  if ((optics.has_mirror || optics.has_glass) && bounces != defaults.bounces) {
    flags.push_back(fmt::format("-bounces {}", bounces));
  }
}

}  // namespace

std::vector<std::string> drawing_flags(const Job& job, const Scene& scene, const Optics& optics,
                                       const Translation& translation) {
  const Dialect& target = translation.target;
  const RenderOptions options = options_for(job, scene);
  std::vector<std::string> flags;
  if ((job.size || scene.settings.size) && !target.has("width")) {
    flags.push_back(fmt::format("-size {} {}", options.size.width, options.size.height));
  }
  if (target.has_ray_flags) {
    add_ray_flags(options.shading, optics, target.conventions->defaults, flags);
  } else if (scene.settings.shadows.value_or(false)) {
    translation.losses.note({}, "casts no shadows, though the scene's Settings ask for them");
  }
  for (const char* name : {"region", "view", "transparentShadows", "weight", "specularFix", "alpha",
                           "axes", "integrator", "exposure", "tonemap", "denoise", "shutter"}) {
    const Setting& setting = *find_setting(name);
    const std::optional<std::string> value = setting.text(scene.settings);
    if (value && value != setting.text(default_settings())) {
      translation.losses.note(
          scene.settings.place_of(name),
          fmt::format("has no Settings, so its picture is drawn without '{}'", name));
    }
  }
  // A ray inside glass meets the back of its surface.
  const bool shows_backs = note_back_faces(job, scene, translation) || optics.has_glass;
  if (shows_backs && target.has_shade_back && translation.source.back_faces == BackFaces::Lit) {
    flags.emplace_back("-shade_back");
  }
  return flags;
}

}  // namespace nr
