#include "formats/inventor/coin/indices.h"

#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/actions/SoCallbackAction.h>
#include <Inventor/nodes/SoNodes.h>
#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"

namespace nr::coin {
namespace {

std::span<const std::int32_t> entries_of(const SoMFInt32& field) {
  return {field.getValues(0), static_cast<std::size_t>(field.getNum())};
}

/// Returns how many entries a list needs for these indices. A -1 only ends a face.
double needed_by(const SoMFInt32& indices) {
  double needed = 0;
  for (const std::int32_t index : entries_of(indices)) {
    needed = std::max(needed, index + 1.0);
  }
  return needed;
}

/// Returns the length of a list in a node, which may be null.
int length_of(SoNode* node, const char* field) {
  const auto* list = node != nullptr ? as<SoMField>(node->getField(field)) : nullptr;
  return list != nullptr ? list->getNum() : 0;
}

class IndexChecker {
 public:
  IndexChecker(SoNode& shape, const Sources& sources) : shape_(shape), sources_(sources) {}

  void check(SoVertexShape& shape, SoCallbackAction& action) const {
    const auto own_or = [&](const char* field, int inherited) {
      const int own = length_of(shape.vertexProperty.getValue(), field);
      return own > 0 ? own : inherited;
    };
    const int points = own_or("vertex", action.getNumCoordinates());
    if (const auto* indexed = as<SoIndexedShape>(&shape)) {
      require(needed_by(indexed->coordIndex), points, "point");
      require_if_any(needed_by(indexed->normalIndex),
                     own_or("normal", static_cast<int>(action.getNumNormals())), "normal");
      require_if_any(needed_by(indexed->textureCoordIndex),
                     own_or("texCoord", action.getNumTextureCoordinates()), "texture coordinate");
    } else if (const auto* run = as<SoNonIndexedShape>(&shape)) {
      double needed = std::abs(static_cast<double>(run->startIndex.getValue()));
      if (const auto* grid = as<SoQuadMesh>(&shape)) {
        needed += 1.0 * grid->verticesPerRow.getValue() * grid->verticesPerColumn.getValue();
      } else if (const auto* counts = as<SoMFInt32>(shape.getField("numVertices"))) {
        for (const std::int32_t count : entries_of(*counts)) {
          needed += std::max(count, 0);
        }
      }
      require(needed, points, "point");
    }
  }

  void check(const SoVRMLIndexedFaceSet& faces) const {
    const std::span<const std::int32_t> corners = entries_of(faces.coordIndex);
    const double points = needed_by(faces.coordIndex);
    const auto face_count = static_cast<double>(std::ranges::count(corners, -1) +
                                                (corners.empty() || corners.back() < 0 ? 0 : 1));
    const auto needed = [&](const SoMFInt32& own, SbBool is_for_each_vertex) {
      return own.getNum() > 0 ? needed_by(own) : is_for_each_vertex ? points : face_count;
    };
    require(points, length_of(faces.coord.getValue(), "point"), "point");
    check_vrml_lists(faces, needed(faces.colorIndex, faces.colorPerVertex.getValue()),
                     needed(faces.normalIndex, faces.normalPerVertex.getValue()),
                     needed(faces.texCoordIndex, TRUE));
  }

  void check(const SoVRMLElevationGrid& grid) const {
    const double across = std::max(grid.xDimension.getValue(), 0);
    const double along = std::max(grid.zDimension.getValue(), 0);
    const auto needed = [&](const SoSFBool& is_for_each_vertex) {
      return is_for_each_vertex.getValue() ? across * along : (across - 1) * (along - 1);
    };
    require(across * along, grid.height.getNum(), "height");
    check_vrml_lists(grid, needed(grid.colorPerVertex), needed(grid.normalPerVertex),
                     across * along);
  }

  void check(const SoVRMLExtrusion& extrusion) const {
    constexpr double kNumbersEach = 18;
    if (exceeds(kNumbersEach * extrusion.spine.getNum() * extrusion.crossSection.getNum(),
                Limit::ModelNumbers)) {
      sources_.refuse(
          shape_, "this Extrusion takes too many numbers, past " + limit_text(Limit::ModelNumbers));
    }
  }

 private:
  template <class Vrml>
  void check_vrml_lists(const Vrml& shape, double colors, double normals, double uvs) const {
    require_if_any(colors, length_of(shape.color.getValue(), "color"), "colour");
    require_if_any(normals, length_of(shape.normal.getValue(), "vector"), "normal");
    require_if_any(uvs, length_of(shape.texCoord.getValue(), "point"), "texture coordinate");
  }

  void require(double needed, int given, std::string_view noun) const {
    if (needed > given) {
      sources_.refuse(shape_,
                      fmt::format("this {} needs {}, and is given {}; indices count from 0",
                                  word_for(shape_.getTypeId()), counted(needed, noun), given));
    }
  }

  /// Coin makes up a list that is not given at all.
  void require_if_any(double needed, int given, std::string_view noun) const {
    require(given > 0 ? needed : 0, given, noun);
  }

  SoNode& shape_;
  const Sources& sources_;
};

}  // namespace

void check_indices(SoNode& shape, SoCallbackAction& action, const Sources& sources) {
  if (auto* vertices = as<SoVertexShape>(&shape)) {
    IndexChecker(shape, sources).check(*vertices, action);
  }
}

void check_vrml_indices(SoNode& shape, const Sources& sources) {
  const IndexChecker checker(shape, sources);
  if (const auto* faces = as<SoVRMLIndexedFaceSet>(&shape)) {
    checker.check(*faces);
  } else if (const auto* grid = as<SoVRMLElevationGrid>(&shape)) {
    checker.check(*grid);
  } else if (const auto* extrusion = as<SoVRMLExtrusion>(&shape)) {
    checker.check(*extrusion);
  }
}

}  // namespace nr::coin
