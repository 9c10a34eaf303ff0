#include "scene/lights/survey.h"

#include <unordered_map>

#include "scene/graph/walk.h"

namespace nr {
namespace {

// Its recursion is bounded by limits::kMaterialParts.
bool glows(const MaterialPtr& material) {
  if (!material) {
    return false;
  }
  const auto* pattern = std::get_if<Pattern>(&material->look);
  return pattern != nullptr ? glows(pattern->first) || glows(pattern->second)
                            : !is_black(std::get<Phong>(material->look).emissive);
}

LightSurvey survey_of_one(const Node& node) {
  const auto* light = node.leaf<Light>();
  const auto* mesh = std::get_if<MeshShape>(node.shape());
  return {
      node.is(GroupKind::AreaLight) ? 1.0 : 0.0,
      light != nullptr && std::visit([](const auto& own) { return !is_black(own.color); }, *light),
      mesh != nullptr && mesh->uses_materials &&
          std::any_of(mesh->mesh->materials.begin(), mesh->mesh->materials.end(), glows)};
}

}  // namespace

LightSurvey survey_lights(const Node& root) {
  std::unordered_map<const Node*, LightSurvey> surveys;
  for (const Node* body : definitions_bottom_up(root)) {
    LightSurvey sum;
    walk_down(*body, [&](const Child& child) {
      const Node& node = *child.node;
      const bool is_shared = node.is(GroupKind::Definition);
      const LightSurvey part = is_shared ? surveys.at(&node) : survey_of_one(node);
      sum.area_lights += part.area_lights;
      sum.has_lamp |= part.has_lamp;
      sum.has_glow |= part.has_glow || (node.summary().has_unpainted && glows(child.material));
      return !is_shared;
    });
    surveys[body] = sum;
  }
  return surveys.at(&root);
}

}  // namespace nr
