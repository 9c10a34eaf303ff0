#include "exports/export.h"

#include "base/text.h"
#include "exports/gltf/gltf.h"
#include "exports/obj.h"
#include "job/load.h"
#include "job/motion_end.h"

namespace nr {
namespace {

/// A loop or a `duration` ends with one key more than it has frames, so that it keeps its length.
int count_keys(const Job& job, Scene scene, double fps, Losses& losses) {
  if ((scene.root->summary().dependencies & kDependsOnTime) == 0) {
    return 1;
  }
  if (!has_known_length(scene)) {
    constexpr double kSecondsIfUntold = 10;
    losses.note({},
                "needs a length for the motion, and this scene gives none, so it gets 10 seconds; "
                "--duration sets another");
    scene.settings.duration = job.inputs.time + kSecondsIfUntold;
  }
  scene.motion_end = follow_motion(job, scene, fps);
  const auto frames = static_cast<int>(all_frames(scene, job.inputs.time, fps).size());
  if (frames == 1) {
    losses.note({},
                "gets no motion, since the scene ends before its second frame; give a --duration "
                "that is later than --time");
  }
  const bool is_open_ended =
      scene.settings.duration || scene.motion_end.of_loops > scene.motion_end.of_others;
  return frames + (is_open_ended && frames > 1 ? 1 : 0);
}

}  // namespace

std::optional<ModelFormat> find_model_format(const std::filesystem::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return ending == ".glb"    ? std::optional(ModelFormat::Glb)
         : ending == ".gltf" ? std::optional(ModelFormat::Gltf)
         : ending == ".obj"  ? std::optional(ModelFormat::Obj)
                             : std::nullopt;
}

ExportedModel export_model(const Job& job, ModelFormat format, SceneLoader& loader,
                           const Scene& scene, const std::vector<std::filesystem::path>& inputs,
                           Diagnostics& diagnostics) {
  const std::filesystem::path path = job.output.value_or("");
  Losses losses(format == ModelFormat::Obj ? "OBJ" : "glTF", diagnostics);
  Geometries geometries(scene, losses);
  if (scene.settings.exposure.value_or(0) != 0 ||
      scene.settings.tone_map.value_or(ToneMap::None) != ToneMap::None) {
    losses.note({}, "has no exposure or tone map");
  }
  if (format == ModelFormat::Obj) {
    return export_obj(scene, path, inputs, geometries, losses);
  }
  const double fps = scene.settings.fps.value_or(kUsualFps);
  const int keys = count_keys(job, scene, fps, losses);
  Hierarchy hierarchy(geometries, losses);
  const PictureSize size = options_for(job, scene).size;
  NodePtr view;
  for (int key = 0; key < keys; ++key) {
    const Scene now =
        key == 0
            ? scene
            : loader.evaluate({job.inputs.time + key / fps, job.inputs.parameters}, diagnostics);
    // A view that frames the scene must not follow it.
    if (key == 0 || now.root->summary().has_camera || now.settings.lookout) {
      view = view_to_add(now, job.camera, size);
    }
    hierarchy.add_frame(now.root, view);
  }
  return export_gltf(hierarchy, {scene, size, fps, geometries, losses}, path,
                     format == ModelFormat::Glb);
}

}  // namespace nr
