#include "inspect/json.h"

#include <nlohmann/json.hpp>

namespace nr {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class Kind>
Json json_of(Triple<Kind> triple) {
  return {triple.x + 0.0, triple.y + 0.0, triple.z + 0.0};  // Adding zero turns -0 into 0.
}

/// A whole number where one can hold it.
Json count_of(double count) {
  return count < 0x1p63 ? Json(static_cast<std::int64_t>(count))
                        : Json(std::min(count, std::numeric_limits<double>::max()));
}

Json json_of(const Remark& remark) {
  const std::optional<Place>& place = remark.place;
  return {{"file", place ? Json(place->file) : Json()},
          {"line", place ? Json(place->line) : Json()},
          {"column", place ? Json(place->column) : Json()},
          {"message", remark.text}};
}

Json json_of(const Diagnostic& diagnostic) {
  Json json{{"severity", diagnostic.severity == Severity::Error ? "error" : "warning"}};
  json.update(json_of(diagnostic.remark));
  json["notes"] = Json::array();
  for (const Remark& note : diagnostic.notes) {
    json["notes"].push_back(json_of(note));
  }
  return json;
}

}  // namespace

std::string diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
  Json list = Json::array();
  std::size_t errors = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    list.push_back(json_of(diagnostic));
    errors += diagnostic.severity == Severity::Error ? 1 : 0;
  }
  return text_of({{"ok", errors == 0},
                  {"errors", errors},
                  {"warnings", diagnostics.size() - errors},
                  {"diagnostics", list}});
}

std::string info_json(const Scene& scene, const SceneInfo& info) {
  Json definitions = Json::array();
  for (const std::string& name : scene.definitions) {
    const DefinitionUse use = info.census.use_of(name);
    definitions.push_back(
        {{"name", name}, {"in_memory", use.in_memory}, {"drawn", count_of(use.drawn)}});
  }
  Json files = Json::array();
  for (const std::filesystem::path& file : scene.files) {
    files.push_back(file.string());
  }
  const Json bounds{{"min", json_of(info.bounds.min)}, {"max", json_of(info.bounds.max)}};
  return text_of({{"edition", scene.edition.conventions.name},
                  {"nodes", info.census.nodes},
                  {"primitives", count_of(scene.root->summary().primitives)},
                  {"triangles", count_of(info.census.triangles)},
                  {"lights", count_of(scene.root->summary().lights)},
                  {"definitions", definitions},
                  {"depth", info.census.depth},
                  {"area", info.area ? Json(*info.area) : Json()},
                  {"bounds", info.bounds.empty() ? Json() : bounds},
                  {"files", files}});
}

std::string nodes_json(const NodeList& list) {
  Json nodes = Json::array();
  for (const PlacedNode& placed : list.nodes) {
    nodes.push_back({{"path", placed.path.empty() ? "/" : placed.path},
                     {"name", placed.node->name()},
                     {"kind", kind_of(*placed.node)},
                     {"world", entries(placed.world_from_local)}});
  }
  return text_of({{"nodes", nodes}, {"truncated", list.is_truncated}});
}

}  // namespace nr
