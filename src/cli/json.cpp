#include "cli/json.h"

#include <nlohmann/json.hpp>

#include "inspect/figures.h"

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

/// Writes a count as an integer where one can hold it.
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

Json json_of(const ChangedRegion& region) {
  Json nodes = Json::array();
  for (const SeenNode& node : region.nodes) {
    nodes.push_back({{"name", node.name}, {"pixels", node.pixels}});
  }
  Json json{{"x", region.box.x},           {"y", region.box.y},       {"width", region.box.width},
            {"height", region.box.height}, {"pixels", region.pixels}, {"nodes", nodes}};
  if (!region.change.empty()) {
    json.update(
        {{"change", region.change}, {"under", region.under.empty() ? Json() : Json(region.under)}});
  }
  return json;
}

/// The figures are null where there are no two pictures of one size, and so is an infinite PSNR.
Json json_of(const Difference& difference) {
  const Comparison& comparison = difference.comparison;
  const auto measured = [&](const Json& value) { return comparison.has_figures ? value : Json(); };
  Json regions = Json::array();
  for (const ChangedRegion& region : difference.regions) {
    regions.push_back(json_of(region));
  }
  Json json{{"same", comparison.is_same},
            {"reason", comparison.reason},
            {"differing_pixels", measured(comparison.differing_pixels)},
            {"max_error", measured(comparison.max_error)},
            {"mean_error", measured(comparison.mean_error)},
            {"psnr", measured(comparison.psnr)},
            {"worst", measured({{"x", comparison.worst.x}, {"y", comparison.worst.y}})},
            {"regions", regions}};
  if (const std::optional<Sensitivity>& least = comparison.sensitivity) {
    json["smallest_bias"] = {{"overall", least->overall},
                             {"local", least->local},
                             {"side", least->side},
                             {"clipped", least->clipped}};
  }
  return json;
}

Json json_of(Color color) {
  return {color.r, color.g, color.b};
}

Json json_of(const Ray& ray) {
  return {{"origin", json_of(ray.origin)}, {"direction", json_of(ray.direction)}};
}

/// An end that is infinite is written as null.
Json json_of(const std::vector<Interval>& intervals) {
  Json list = Json::array();
  for (const auto& [enter, leave] : intervals) {
    list.push_back({enter, leave});
  }
  return list;
}

Json json_of(const ExplainedStep& step) {
  Json json{{"kind", kind_of(*step.node)},
            {"name", step.node->name()},
            {"place", place_text(*step.node)},
            {"matrix", entries(step.node->parent_from_local())},
            {"composite", entries(step.world_from_local)},
            {"ray", json_of(step.ray)}};
  if (step.intervals) {
    json["intervals"] = json_of(step.intervals->result);
    json["operands"] = Json::array();
    for (const std::vector<Interval>& operand : step.intervals->operands) {
      json["operands"].push_back(json_of(operand));
    }
  }
  return json;
}

Json json_of(const LoggedLight& terms, const PlacedLight& light, const Node& root) {
  return {{"light", light_text(light)},
          {"direction", json_of(terms.toward)},
          {"cosine", terms.cosine},
          {"color", json_of(terms.arriving)},
          {"diffuse", json_of(terms.diffuse)},
          {"specular", json_of(terms.specular)},
          {"shadowed_by", terms.blocker ? Json(route_text(root, *terms.blocker)) : Json()}};
}

void add_hit(const ExplainedRay& ray, const View& view, Json& json) {
  const LoggedHit& hit = *ray.log.hit;
  json.update({{"t", hit.surface.t},
               {"point", json_of(hit.surface.point)},
               {"normal", json_of(hit.surface.outward)},
               {"path", ray.path},
               {"shading_normal", json_of(hit.surface.shading)},
               {"back_face", hit.is_back},
               {"local_point", json_of(ray.local_point)},
               {"local_normal", json_of(ray.local_normal)},
               {"ambient", json_of(hit.ambient)},
               {"area_lights", json_of(hit.area_lights)},
               {"emitted", json_of(hit.parameters.emissive)}});
  for (const ExplainedStep& step : ray.steps) {
    json["steps"].push_back(json_of(step));
  }
  for (std::size_t i = 0; i < hit.lights.size(); ++i) {
    json["lights"].push_back(json_of(hit.lights[i], view.stage.lights[i], *view.world->top().node));
  }
}

Json json_of(const PathVertex& vertex, const Node& root) {
  const std::optional<BsdfSample>& bounce = vertex.bounce;
  return {{"ray", json_of(vertex.ray)},
          {"hit", vertex.route ? Json(route_text(root, *vertex.route)) : Json()},
          {"point", vertex.route ? json_of(vertex.point) : Json()},
          {"throughput", json_of(vertex.throughput)},
          {"emitted", json_of(vertex.emitted)},
          {"direct", json_of(vertex.direct)},
          {"lobe", bounce ? Json(name_of(bounce->kind)) : Json()},
          {"pdf", bounce ? Json(bounce->pdf) : Json()},
          {"weight", bounce ? json_of(bounce->weight) : Json()},
          {"survival", vertex.survival},
          {"end", vertex.end != PathEnd::None ? Json(name_of(vertex.end)) : Json()}};
}

/// Limit::Bounces bounds the recursion into a ray's children.
Json json_of(const ExplainedRay& ray, const Explanation& explanation) {
  Json json{{"kind", name_of(ray.log.kind)},
            {"ray", json_of(ray.log.ray)},
            {"hit", ray.log.hit.has_value()},
            {"t", nullptr},
            {"point", nullptr},
            {"normal", nullptr},
            {"path", nullptr},
            {"color", json_of(ray.color)},
            {"factor", json_of(ray.factor)},
            {"steps", Json::array()},
            {"lights", Json::array()}};
  if (ray.log.hit) {
    add_hit(ray, *explanation.view, json);
  }
  json["children"] = Json::array();
  for (const std::size_t child : ray.children) {
    json["children"].push_back(json_of(explanation.rays[child], explanation));
  }
  return json;
}

}  // namespace

std::string difference_json(const Difference& difference) {
  return text_of(json_of(difference));
}

std::string diagnosis_json(const Diagnosis& diagnosis) {
  Json causes = Json::array();
  for (const Cause& cause : diagnosis.causes) {
    causes.push_back({{"name", cause.name},
                      {"text", cause.symptom + " " + cause.remedy},
                      {"match", cause.match ? Json(*cause.match) : Json()},
                      {"with", cause.with ? Json(*cause.with) : Json()}});
  }
  return text_of({{"same", diagnosis.is_same},
                  {"edition", diagnosis.edition},
                  {"match", diagnosis.match},
                  {"causes", causes},
                  {"regions", json_of(diagnosis.difference)["regions"]}});
}

std::string differences_json(const std::vector<NamedDifference>& all) {
  Json document{{"same", true}, {"pictures", Json::array()}};
  for (const NamedDifference& named : all) {
    Json picture{{"name", named.name}};
    picture.update(json_of(named.difference));
    document["pictures"].push_back(picture);
    document["same"] = document["same"] == true && named.difference.comparison.is_same;
  }
  return text_of(document);
}

std::string results_json(const std::vector<Submission>& submissions, bool is_class) {
  Json students = Json::array();
  for (const Submission& submission : submissions) {
    Json cases = Json::array();
    for (const CaseResult& result : submission.results) {
      Json json{{"name", result.test.name}, {"passed", result.has_passed}};
      json.update(json_of(result.difference));
      json.update({{"reason", result.reason},
                   {"cause", result.cause},
                   {"points", points_of(result)},
                   {"updated", result.is_updated},
                   {"output", result.output}});
      cases.push_back(json);
    }
    const std::size_t passed = count_passed(submission.results);
    students.push_back({{"name", submission.name},
                        {"passed", passed},
                        {"failed", cases.size() - passed},
                        {"points", points_of(submission.results)},
                        {"cases", cases}});
  }
  return text_of(is_class ? Json{{"students", students}} : students.front());
}

std::string explanation_json(const Explanation& explanation) {
  Json json{{"pixel", explanation.bytes},
            {"linear_color", json_of(explanation.rays.front().color)}};
  json.update(json_of(explanation.rays.front(), explanation));
  json["color"] = json_of(explanation.encoded);
  for (const PathVertex& vertex : explanation.path) {
    json["bounces"].push_back(json_of(vertex, *explanation.view->world->top().node));
  }
  return text_of(json);
}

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
                  {"lights", count_of(info.lights)},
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
