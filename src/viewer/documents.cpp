#include "viewer/documents.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "inspect/explain.h"
#include "inspect/figures.h"
#include "job/load.h"
#include "job/output/outputs.h"
#include "scene/graph/path.h"
#include "viewer/distances.h"
#include "viewer/outline.h"
#include "viewer/trail.h"

namespace nr {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kChildrenInAPage = 200;
constexpr std::size_t kMostCameras = 100;

std::string document_text(const Json& document) {
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Kind>
Json three_numbers(Triple<Kind> triple) {
  return {triple.x, triple.y, triple.z};
}

/// The paths that `--camera` can choose by.
std::set<std::string> camera_paths(const Node& root) {
  std::set<std::string> paths;
  std::size_t found = 0;
  walk_down(root, Route{},
            [&](const Child& child, std::uint32_t index, Route route) -> std::optional<Route> {
              if (!child.node->summary().has_camera || found == kMostCameras) {
                return std::nullopt;
              }
              route.push_back(index);
              if (!child.node->is_group()) {
                paths.insert(path_of(root, route));
                ++found;
              }
              return route;
            });
  paths.erase("/");
  return paths;
}

/// The world's axis that is up in the picture, if one is.
Vector axis_to_turn_about(const Camera& camera) {
  constexpr double kSlight = 1e-3;
  const Vector right = cross(camera.direction, camera.up);
  for (const Vector axis : {Vector{0, 1, 0}, Vector{0, 0, 1}}) {
    if (std::abs(dot(axis, right)) < kSlight && dot(axis, camera.up) > kSlight) {
      return axis;
    }
  }
  return camera.up;
}

/// Returns how far ahead the page turns about, which is also where a moved camera focuses.
double pivot_distance(const View& view, const Extent& extent) {
  const Camera& camera = view.stage.camera;
  if (const auto* lens = std::get_if<Perspective>(&camera.lens);
      lens != nullptr && lens->aperture > 0 && lens->focus) {
    return *lens->focus;
  }
  if (camera.target) {
    return length(*camera.target - camera.center);
  }
  const double to_middle = dot(extent.center - camera.center, camera.direction);
  if (view.stage.camera_node == nullptr && to_middle > 0) {
    return to_middle;
  }
  // Where the middle of the picture shows only sky, the ground is below it.
  const PictureSize size = view.options.size;
  for (const double down : {0.5, 0.6, 0.75, 0.9}) {
    if (const double depth = depth_at(view, size.width / 2.0, down * size.height).value_or(0);
        depth > 0) {
      return depth;
    }
  }
  return to_middle > 0 ? to_middle : 1;
}

/// The first entry changes with the camera's text, and the second with its place or its lens.
Json camera_marks(const Stage& stage) {
  if (stage.camera_node == nullptr) {
    return {"", ""};
  }
  const Camera& camera = stage.camera;
  const auto* lens = std::get_if<Perspective>(&camera.lens);
  const Json numbers{three_numbers(camera.center), three_numbers(camera.direction),
                     three_numbers(camera.up),
                     lens != nullptr ? lens->angle : std::get<Orthographic>(camera.lens).size};
  return {std::to_string(statement_hash(*stage.camera_node)), numbers.dump()};
}

Json lookout_json(const View& view, const Extent& extent) {
  const Camera& camera = view.stage.camera;
  const auto* perspective = std::get_if<Perspective>(&camera.lens);
  return {
      {"center", three_numbers(camera.center)},
      {"target", three_numbers(camera.center + pivot_distance(view, extent) * camera.direction)},
      {"aperture", perspective != nullptr ? perspective->aperture : 0},
      {"up", three_numbers(axis_to_turn_about(camera))},
      {"width",
       perspective != nullptr ? perspective->angle : std::get<Orthographic>(camera.lens).size},
      {"isPerspective", perspective != nullptr},
      {"pixels", camera.size ? Json{camera.size->width, camera.size->height} : Json()},
      {"needsSquareUp", view.rules.projection.axes != CameraAxes::Orthonormal}};
}

Json value_json(const Value& value) {
  if (!value.is_list()) {
    return value.is_number() ? Json(value.number()) : Json(text_of(value));
  }
  Json items = Json::array();
  for (const Value& item : value.items()) {
    items.push_back(value_json(item));
  }
  return items;
}

Json parameters_json(const Scene& scene) {
  Json list = Json::array();
  for (const SceneParameter& parameter : scene.parameters) {
    list.push_back({{"name", parameter.name},
                    {"value", value_json(parameter.value)},
                    {"range", parameter.range ? Json(*parameter.range) : Json()}});
  }
  return list;
}

/// An instance and its definition are one row of the page's tree.
const Node& shown_body(const Node& node) {
  return node.is(GroupKind::Instance) ? *node.children().front().node : node;
}

Json row_json(const Node& node) {
  return {{"kind", kind_of(node)},
          {"name", printable(node.name())},
          {"place", printable(place_text(node))},
          {"primitives", counted(node.summary().primitives, "primitive")},
          {"children", shown_body(node).children().size()},
          {"isShared", node.is(GroupKind::Instance)}};
}

/// Describes a node with no path, which takes longer to find.
PlacedNode node_at(const Node& root, const Route& route) {
  PlacedNode placed = placed_root(root);
  for (const std::uint32_t index : route) {
    if (index >= placed.node->children().size()) {
      fail("the scene no longer has that node");
    }
    placed.node = placed.node->children()[index].node.get();
    placed.world_from_local = placed.world_from_local * placed.node->parent_from_local();
  }
  return placed;
}

}  // namespace

std::string scene_document(const Sighting& sighting, const Job& job, const View* view) {
  Json messages = Json::array();
  for (const Diagnostic& diagnostic : sighting.diagnostics) {
    messages.push_back({{"isError", diagnostic.severity == Severity::Error},
                        {"text", format_diagnostic(diagnostic)}});
  }
  Json document{{"version", sighting.version},
                {"name", printable(job.scene.filename().string())},
                {"messages", messages},
                {"facts", nullptr}};
  if (view != nullptr) {
    const Scene& scene = sighting.ready->scene();
    const double keyed = std::max(scene.motion_end.of_loops, scene.motion_end.of_others);
    document["facts"] = {
        {"width", view->options.size.width},
        {"height", view->options.size.height},
        {"lookout", lookout_json(*view, sighting.ready->extent_of(*scene.root))},
        {"cameraMarks", camera_marks(view->stage)},
        {"integrator",
         view->options.shading.integrator == IntegratorKind::Path ? "path" : "whitted"},
        {"exposure", *settings_for(job, scene).exposure},
        {"samples", view->options.sampling.count},
        {"cameras", camera_paths(*scene.root)},
        {"parameters", parameters_json(scene)},
        {"moves", (scene.root->summary().dependencies & kDependsOnTime) != 0},
        {"time", job.inputs.time},
        {"duration", scene.settings.duration.value_or(keyed)},
        {"fps", scene.settings.fps.value_or(kUsualFps)},
        {"primitives", counted(scene.root->summary().primitives, "primitive")}};
  }
  return document_text(document);
}

std::string children_document(const Question& question, const Node& root) {
  const std::span<const Child> children = node_at(root, question.route).node->children();
  Json rows = Json::array();
  for (std::size_t i = question.first_child; i < children.size() && rows.size() < kChildrenInAPage;
       ++i) {
    rows.push_back(row_json(*children[i].node));
  }
  return document_text({{"rows", rows}, {"total", children.size()}});
}

std::string node_document(const Question& question, const Sighting& sighting, const View& view) {
  const ReadyScene& ready = *sighting.ready;
  const Node& root = *ready.scene().root;
  Route route = question.trail && !question.trail->empty() ? follow_trail(root, *question.trail)
                                                           : find_route(root, question.path);
  route.insert(route.end(), question.route.begin(), question.route.end());
  const PlacedNode placed = node_at(root, route);
  const Extent extent = ready.extent_of(*placed.node);
  const Extent in_world = extent.box.empty() ? Extent{{}, placed.world_from_local * Point{}, 0}
                                             : placed.world_from_local * extent;
  Json strokes = Json::array();
  for (const OutlineStroke& stroke : outline_of(extent, placed.world_from_local, view)) {
    strokes.push_back({{"kind", std::string(1, stroke.kind)}, {"ends", stroke.ends}});
  }
  Json document = row_json(*placed.node);
  document.update({{"path", printable(path_of(root, route))},
                   {"route", route},
                   {"version", sighting.version},
                   {"trail", question.trail ? trail_of(root, route) : Route()},
                   {"local", entries(placed.node->parent_from_local())},
                   {"world", entries(placed.world_from_local)},
                   {"center", three_numbers(in_world.center)},
                   {"radius", in_world.radius},
                   {"strokes", strokes}});
  return document_text(document);
}

std::string pick_document(const Question& question, const ReadyScene& ready, const View& view) {
  View one_sample = view;
  one_sample.options.sampling = {};
  const Explanation explanation = explain(one_sample, pixel_format_of(ready.scene().settings, view),
                                          Pixel{question.x, question.y});
  const LoggedRay& ray = explanation.rays.front().log;
  return document_text({{"route", ray.hit ? ray.hit->route : Route{}},
                        {"depth", depth_at(view, question.x + 0.5, question.y + 0.5).value_or(0)},
                        {"explanation", explanation_text(explanation)}});
}

}  // namespace nr
