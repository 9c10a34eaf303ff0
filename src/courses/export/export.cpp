#include "courses/export/export.h"

#include <fmt/format.h>

#include "base/files/write.h"
#include "courses/export/drawing_flags.h"
#include "courses/export/geometry/object_list.h"
#include "courses/export/plain/stage.h"
#include "courses/export/text/scene.h"
#include "exports/last_written.h"
#include "job/load.h"
#include "job/output/own_file.h"
#include "scene/lights/survey.h"
#include "tessellation/solids.h"

namespace nr {
namespace {

/// Returns the place of the last one written, or no place if there is none.
Span background_span(const Node& root) {
  return root.summary().has_background ? last_written(root, &Summary::has_background).span()
                                       : Span{};
}

// Its recursion is bounded by limits::kMaterialParts.
bool is_physical(const Material* material) {
  if (material == nullptr) {
    return false;
  }
  const auto* pattern = std::get_if<Pattern>(&material->look);
  return pattern != nullptr
             ? is_physical(pattern->first.get()) || is_physical(pattern->second.get())
             : std::get<Phong>(material->look).physical.get() != nullptr;
}

PlainScene make_plain(const Job& job, const Scene& scene, const Translation& translation) {
  const std::vector<PlacedShape> shapes = expand_shapes(scene);
  PlainScene plain;
  plain.size = options_for(job, scene).size;
  const Stage stage = set_stage(scene, job.camera, plain.size, scene.settings.lookout,
                                survey_lights(*scene.root).area_lights > 0);
  set_plain_camera(stage, shapes, translation, plain);
  set_plain_lighting(stage, shapes, background_span(*scene.root), translation, plain);

  MaterialList materials(translation);
  ObjectList objects(translation, materials);
  for (const PlacedShape& placed : shapes) {
    if (is_physical(placed.paint.material)) {
      translation.losses.note(placed.node->span(),
                              "has no physical materials, so this shape keeps only the highlight, "
                              "mirror and glass that the whitted integrator gives it");
    }
    objects.add(placed);
  }
  plain.flags = drawing_flags(job, scene, materials.optics(), translation);
  plain.objects = objects.release();
  plain.materials = materials.release();
  return plain;
}

std::filesystem::path export_path(const Job& job, const Dialect& dialect) {
  const std::string stem = job.scene == "-" ? "scene" : job.scene.stem().string();
  std::filesystem::path path =
      job.output.value_or(fmt::format("{}-{}.txt", stem, dialect.conventions->name));
  if (path == "-") {
    fail("an export is several files, so it cannot go to standard output; give -o a file's name");
  }
  check_writable(path);
  return path;
}

}  // namespace

Export make_export(const Job& job, const Scene& scene,
                   const std::vector<std::filesystem::path>& inputs, const Dialect& dialect,
                   Diagnostics& diagnostics) {
  const std::filesystem::path path = export_path(job, dialect);
  Losses losses(dialect.conventions->name, diagnostics);
  SideFiles files(path, dialect.scene_folder, inputs);
  Scene meshed = scene;
  meshed.root = with_solids_as_meshes(scene.root);
  const PlainScene plain =
      make_plain(job, meshed, {scene.edition.conventions, dialect, losses, files});
  if (encoding_of(scene.settings) == Encoding::Srgb) {
    losses.note({}, "has no 'encoding srgb', so its picture is darker");
  }
  const bool has_counts = dialect.has("numObjects");
  if (has_counts && path.extension() != ".txt") {
    losses.note({}, "expects a scene's name to end in .txt; give -o such a name");
  }
  Export exported{files.release(), plain.objects.size(), plain.flags};
  exported.files.push_back(
      {path, has_counts ? counted_text(plain, dialect) : component_text(plain, dialect)});
  if (!job.output && !loses_nothing(path, exported.files.back().bytes, Ledger(path))) {
    check_own_file(path, "name the file to write with -o");
  }
  return exported;
}

}  // namespace nr
