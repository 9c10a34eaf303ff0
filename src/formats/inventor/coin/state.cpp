#include "formats/inventor/coin/state.h"

#include <Inventor/lists/SoFieldList.h>
#include <Inventor/nodes/SoFontStyle.h>
#include <Inventor/nodes/SoNodes.h>

namespace nr::coin {
namespace {

/// Returns a bit for each field that is neither empty nor marked with `~` to be ignored.
std::uint32_t fields_set_by(const SoNode& node) {
  SoFieldList fields;
  std::uint32_t bits = 0;
  for (int i = node.getFields(fields); i-- > 0;) {
    const auto* list = as<SoMField>(fields[i]);
    const bool is_set = !fields[i]->isIgnored() && (list == nullptr || list->getNum() > 0);
    bits = 2 * bits + (is_set ? 1 : 0);
  }
  return bits;
}

/// These add to the ones before them. A profile keeps the coordinates that it was given.
bool accumulates(const SoNode& node) {
  return is<SoTexture2Transform, SoTextureMatrixTransform, SoProfile, SoProfileCoordinate2,
            SoProfileCoordinate3>(node);
}

}  // namespace

bool is_property(const SoNode& node) {
  return accumulates(node) ||
         is<SoMaterial, SoBaseColor, SoPackedColor, SoMaterialBinding, SoCoordinate3, SoCoordinate4,
            SoNormal, SoNormalBinding, SoShapeHints, SoTexture2, SoTextureCoordinate2,
            SoTextureCoordinateBinding, SoTextureCoordinateFunction, SoVertexProperty, SoComplexity,
            SoDrawStyle, SoLightModel, SoFont>(node);
}

void add_property(SoNode& node, Properties& properties) {
  if (!accumulates(node)) {
    const std::uint32_t replaced = fields_set_by(node);
    std::erase_if(properties, [&](const SoNode* earlier) {
      return earlier->getTypeId() == node.getTypeId() && (fields_set_by(*earlier) & ~replaced) == 0;
    });
  }
  properties.push_back(&node);
}

}  // namespace nr::coin
