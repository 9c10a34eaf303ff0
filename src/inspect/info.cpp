#include "inspect/info.h"

#include <fmt/format.h>

#include "base/text.h"
#include "inspect/figures.h"
#include "scene/lights/survey.h"

namespace nr {
namespace {

constexpr double kMostPrimitivesVisited = 1e7;

std::string row(std::string_view heading, const std::string& text) {
  return fmt::format("{:<13}{}\n", heading, printable(text));
}

std::string definitions_text(const Scene& scene, const Census& census) {
  std::size_t width = 0;
  for (const std::string& name : scene.definitions) {
    width = std::max(width, character_count(name));
  }
  std::string text;
  for (const std::string& name : scene.definitions) {
    const DefinitionUse use = census.use_of(name);
    text += row(text.empty() ? "definitions" : "",
                fmt::format("{:<{}}  {} in memory, {} drawn", name, width, grouped(use.in_memory),
                            grouped(use.drawn)));
  }
  return text;
}

}  // namespace

SceneInfo info_of(const Scene& scene) {
  const Node& root = *scene.root;
  const double lights = root.summary().lights + survey_lights(root).area_lights;
  if (root.summary().primitives > kMostPrimitivesVisited || root.summary().has_solids) {
    return {take_census(root), lights, conservative_extent(root).box, std::nullopt};
  }
  const ExactSize size = exact_size(root);
  return {take_census(root), lights, size.bounds, size.area};
}

std::string info_text(const Scene& scene, const SceneInfo& info) {
  const Summary& summary = scene.root->summary();
  std::string text =
      row("edition", fmt::format("{} ({})", scene.edition.conventions.name, scene.edition.reason));
  text += row("nodes", grouped(static_cast<double>(info.census.nodes)) + " in memory");
  text += row("primitives", grouped(summary.primitives) + " drawn");
  text += row("triangles",
              grouped(info.census.triangles) +
                  (info.area.value_or(0) > 0 ? ", with an area of " + figure(*info.area) : ""));
  text += row("lights", grouped(info.lights));
  text += row("depth", grouped(info.census.depth));
  text += row("bounds", info.bounds.empty()
                            ? "none: nothing finite is drawn"
                            : fmt::format("{} to {}{}", figures(info.bounds.min),
                                          figures(info.bounds.max), info.area ? "" : ", or less"));
  text += definitions_text(scene, info.census);
  for (const std::filesystem::path& file : scene.files) {
    text += row(&file == scene.files.data() ? "files" : "", file.string());
  }
  return text;
}

}  // namespace nr
