#include "job/load.h"

#include <fmt/format.h>

#include "base/files/read.h"
#include "base/files/root_folder.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "base/system/environment.h"
#include "base/text.h"
#include "editions/loader.h"
#include "formats/inventor/inventor.h"
#include "job/output/files.h"
#include "render/lens.h"
#include "scene/graph/measure.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// The newest course's program looks for its `-input` in a folder of its own.
fs::path place_of_scene(const Job& job) {
  const fs::path in_assets = "assets/assignment4" / job.scene;
  std::error_code error;
  const bool is_there =
      job.is_course_command && !fs::exists(job.scene, error) && fs::exists(in_assets, error);
  return is_there ? in_assets : job.scene;
}

Sampling sampling_for(const Settings& settings, const Conventions& conventions) {
  const auto seed = static_cast<std::uint64_t>(*settings.seed);
  if (*settings.is_threefold) {
    return {9, *settings.pattern, seed, true};
  }
  const bool is_random = *settings.has_uniform_samples && conventions.uniform_is_random;
  return {*settings.samples, is_random ? SamplePattern::Random : *settings.pattern, seed};
}

constexpr std::string_view kModelBlock = "Model { file";

/// A model file given as a scene is loaded through one line of text. Returns how that line starts.
std::optional<std::string_view> block_for_model(const fs::path& path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kBlocks{{
      {".gltf", kModelBlock},
      {".glb", kModelBlock},
      {".obj", "TriangleMesh { obj_file"},
      {".bvh", "Skeleton figure { file"},
      {".asf", "Skeleton figure { file"},
  }};
  for (const auto& [ending, block] : kBlocks) {
    if (equal_ignoring_case(path.extension().string(), ending)) {
      return block;
    }
  }
  return is_inventor_path(path.string()) ? std::optional(kModelBlock) : std::nullopt;
}

bool wants_motion(const Job& job) {
  return job.frames || job.inputs.time != 0 || (job.output && asks_for_frames(*job.output));
}

std::shared_ptr<const SourceFile> read_main_file(const Job& job, Files& files) {
  const fs::path path = place_of_scene(job);
  if (path != "-") {
    check_inside_root(path);
  }
  std::error_code error;
  if (path != "-" && !fs::exists(path, error) && !error) {
    files.expect(path);
    fail(fmt::format("cannot read {}: there is no such file{}", quote(path.string()),
                     similar_file(path)));
  }
  if (equal_ignoring_case(path.extension().string(), ".amc")) {
    fail(
        fmt::format("{} is a motion with no skeleton; write a scene that names both, as in "
                    "Skeleton {{ file \"subject.asf\"  Clip {{ file \"{}\" }} }}",
                    quote(path.string()), path.filename().string()));
  }
  const std::optional<std::string_view> block = block_for_model(path);
  if (!block) {
    return files.read_text(path);
  }
  const std::string name = path.filename().string();
  if (with_ascii_punctuation(name).find_first_of("\"\n") != std::string::npos) {
    fail("a scene cannot name " + quote(name) + ", which holds a quote or a line break; rename it");
  }
  const bool is_gltf = block == kModelBlock && !is_inventor_path(name);
  const std::string_view fields = is_gltf && wants_motion(job) ? " animation all" : "";
  // glTF's light adds up linearly. This background is stored as the usual half grey.
  const std::string_view rest =
      is_gltf ? "Settings { encoding srgb }  Background { color 0.215 0.215 0.215 }\n" : "";
  return std::make_shared<const SourceFile>(
      path, fmt::format("{} \"{}\"{} }}\n{}", *block, name, fields, rest));
}

void check_size(const RenderOptions& options, const Settings& settings) {
  const Region& region = options.region;
  if (region.right() > options.size.width || region.bottom() > options.size.height) {
    settings.refuse(
        "region",
        fmt::format("{} {} {} {} reaches outside the picture, which is {} x {}", region.x, region.y,
                    region.width, region.height, options.size.width, options.size.height));
  }
  if (std::int64_t{region.width} * region.height > limit_of(Limit::Pixels)) {
    fail(fmt::format("a picture of {} x {} is too large, past {}; render parts of it with --region",
                     region.width, region.height, limit_text(Limit::Pixels)));
  }
}

RenderRules rules_for(const Settings& settings, RenderRules conventions) {
  conventions.tracks_media |= settings.integrator == IntegratorKind::Path;
  if (*settings.lights_back_faces) {
    conventions.back_faces = BackFaces::Lit;
  }
  if (*settings.fades_highlights) {
    conventions.highlight = Highlight::BlinnTimesCosine;
  }
  return conventions;
}

bool is_all_black(const Picture& picture) {
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (!is_black(picture.stored(x, y))) {
        return false;
      }
    }
  }
  return true;
}

std::string why_nothing_is_seen(const Scene& scene, const Camera& camera) {
  const Extent extent = conservative_extent(*scene.root);
  if (extent.box.empty()) {
    return "turn it toward the shapes";
  }
  const Point at = extent.center;
  const bool is_behind = dot(at - camera.center, camera.direction) < 0;
  return fmt::format(
      "the shapes are {}around the point {:.3g} {:.3g} {:.3g}, so try 'lookAt' with that",
      is_behind ? "behind it, " : "", at.x + 0.0, at.y + 0.0, at.z + 0.0);
}

}  // namespace

std::unique_ptr<SceneLoader> open_scene(const Job& job, Files& files, Diagnostics& diagnostics) {
  return open_source(read_main_file(job, files), job, files, diagnostics);
}

std::unique_ptr<SceneLoader> open_source(std::shared_ptr<const SourceFile> source, const Job& job,
                                         Files& files, Diagnostics& diagnostics) {
  const EditionHints hints{
      job.edition,
      block_for_model(job.scene) ? std::nullopt : environment_variable("NESTRAY_EDITION"),
      job.is_course_command, job.is_lenient ? UnknownWords::Skip : UnknownWords::Refuse,
      job.conventions};
  return std::make_unique<SceneLoader>(std::move(source), hints, files, diagnostics, job);
}

Scene load_scene(const Job& job, Files& files, Diagnostics& diagnostics) {
  return open_scene(job, files, diagnostics)->evaluate(job.inputs, diagnostics);
}

Settings settings_for(const Job& job, const Scene& scene) {
  const Conventions& conventions = scene.edition.conventions;
  Settings settings = default_settings();
  settings.bounces = conventions.tracks_media ? int_limit(Limit::Bounces) : kUsualBounces;
  if (job.is_course_command || (scene.edition.is_named && conventions.is_course)) {
    settings.size = {conventions.defaults.side, conventions.defaults.side};
    settings.samples = 1;
    settings.shadows = conventions.defaults.shadows;
    settings.bounces = conventions.defaults.bounces;
    settings.least_weight = conventions.defaults.least_weight;
  }
  if ((job.integrator ? job.integrator : scene.settings.integrator) == IntegratorKind::Path) {
    constexpr int kPathSamples = 64;
    settings.samples = kPathSamples;
    settings.pattern = SamplePattern::Sobol;
    settings.shadows = true;
    settings.bounces = INT32_MAX;
    settings.encoding = Encoding::Srgb;
  }
  settings.override_with(scene.settings);
  settings.override_with(job);
  // Asking for tinted shadows turns shadows on, unless a layer that is as strong turns them off.
  const Settings& asking = job.transparent_shadows ? job : scene.settings;
  if (*settings.transparent_shadows && !asking.shadows && !job.shadows) {
    settings.shadows = true;
  }
  return settings;
}

RenderOptions options_for(const Job& job, const Scene& scene) {
  const Settings settings = settings_for(job, scene);
  RenderOptions options;
  options.size = job.size || scene.settings.size
                     ? *settings.size
                     : size_from_camera(scene, job.camera).value_or(*settings.size);
  options.region =
      settings.region && settings.region->width > 0 ? *settings.region : whole(options.size);
  options.sampling = sampling_for(settings, scene.edition.conventions);
  options.filter = *settings.filter;
  options.shading = {*settings.integrator, *settings.shadows, *settings.transparent_shadows,
                     *settings.bounces, *settings.least_weight};
  check_size(options, settings);
  return options;
}

const Kernel& chosen_kernel() {
  return find_kernel(environment_variable("NESTRAY_SIMD").value_or(""));
}

View view_of(const Job& job, const Scene& scene, std::shared_ptr<const World> world,
             const View* previous) {
  const Settings settings = settings_for(job, scene);
  View view{rules_for(settings, scene.edition.conventions),
            {},
            options_for(job, scene),
            std::move(world),
            &chosen_kernel(),
            scene.edition.conventions.name};
  const bool is_path = settings.integrator == IntegratorKind::Path;
  view.emitters = std::make_shared<const Emitters>(
      view.world, is_path ? Emitters::Kind::All : Emitters::Kind::AreaLights,
      previous != nullptr ? previous->emitters.get() : nullptr);
  view.stage = set_stage(scene, job.camera, view.options.size, settings.lookout,
                         is_path || view.has_emitters());
  focus_camera(view);
  if (const Sky& sky = view.stage.sky; is_path && (sky.map || sky.cube_map)) {
    const bool is_known = previous != nullptr && previous->sky_sampler &&
                          previous->stage.sky.map == sky.map &&
                          previous->stage.sky.cube_map == sky.cube_map;
    view.sky_sampler = is_known ? previous->sky_sampler : std::make_shared<const SkySampler>(sky);
  }
  return view;
}

View view_of(const Job& job, const Scene& scene, const View* previous) {
  options_for(job, scene);  // A bad option is refused before a long build.
  const World* earlier = previous != nullptr ? previous->world.get() : nullptr;
  return view_of(job, scene, std::make_shared<const World>(scene.root, earlier), previous);
}

void open_shutter(View& view, const Job& job, const Scene& scene, SceneAt scene_at) {
  const double seconds = *settings_for(job, scene).shutter;
  const bool may_move = (scene.root->summary().dependencies & kDependsOnTime) != 0 ||
                        scene.settings.places.contains("view");
  if (seconds == 0 || !may_move) {
    return;
  }
  view.at_moment = [job, seconds, scene_at = std::move(scene_at)](double share,
                                                                  const View& earlier) {
    View moment = view_of(job, scene_at(share * seconds), &earlier);
    if (moment.stage.camera_node == nullptr && !moment.stage.camera.target) {
      moment.stage.camera =
          earlier.stage.camera;  // A view that frames the scene must not follow it.
    }
    return moment;
  };
}

void open_shutter(View& view, const Job& job, const Scene& scene) {
  struct Reader {
    Files files;
    Diagnostics unheard;
    std::unique_ptr<SceneLoader> loader;
  };
  open_shutter(
      view, job, scene,
      [job, source = scene.sources.front(), own = std::make_shared<Reader>()](double later) {
        if (!own->loader) {
          own->loader = open_source(source, job, own->files, own->unheard);
        }
        return own->loader->evaluate({job.inputs.time + later, job.inputs.parameters},
                                     own->unheard);
      });
}

void warn_of_empty_view(const Scene& scene, const View& view, Diagnostics& diagnostics) {
  const Node* camera = view.stage.camera_node;
  const Span start{scene.sources.front().get(), 0, 0};
  if (scene.root->summary().primitives == 0) {
    diagnostics.warning(
        camera != nullptr ? camera->span() : start,
        "the camera sees nothing, since the scene draws no shape; add one, such as Sphere { }");
  } else if (camera != nullptr) {
    diagnostics.warning(camera->span(), "this camera sees nothing; " +
                                            why_nothing_is_seen(scene, view.stage.camera));
  } else {
    diagnostics.warning(start, "the view that frames the scene sees nothing; add a camera");
  }
}

void warn_of_darkness(const Scene& scene, const View& view, const Picture& picture,
                      Diagnostics& diagnostics) {
  if (view.options.shading.integrator == IntegratorKind::Path && view.stage.lights.empty() &&
      !view.has_emitters() && is_all_black(picture)) {
    diagnostics.warning(
        {scene.sources.front().get(), 0, 0},
        "nothing lights this scene, since 'integrator path' ignores ambientLight and "
        "puts no light at the camera; add an AreaLight, an emissiveColor, or a "
        "Background that is not black");
  }
}

void fail_if_strict(const Job& job, const Diagnostics& diagnostics) {
  if (job.is_strict && !diagnostics.all().empty()) {
    throw Failure(
        {{Severity::Error, {std::nullopt, "a warning fails the job under --strict"}, {}}});
  }
}

}  // namespace nr
