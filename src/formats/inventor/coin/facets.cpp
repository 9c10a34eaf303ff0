#include "formats/inventor/coin/facets.h"

#include <Inventor/SoPrimitiveVertex.h>
#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/actions/SoCallbackAction.h>
#include <Inventor/elements/SoLazyElement.h>
#include <Inventor/nodes/SoNodes.h>
#include <fmt/format.h>

#include "base/limits.h"
#include "formats/inventor/coin/face_sets.h"
#include "formats/inventor/coin/indices.h"

namespace nr::coin {
namespace {

struct Collector {
  SoNode& shape;
  Sources& sources;
  Facets facets;
};

SoCallbackAction::Response begin_shape(void* data, SoCallbackAction* action, const SoNode*) {
  Collector& collector = *static_cast<Collector*>(data);
  check_indices(collector.shape, *action, collector.sources);
  Facets& facets = collector.facets;
  SoState* state = action->getState();
  facets.finish.specular = color_of(SoLazyElement::getSpecular(state));
  facets.finish.emissive = color_of(SoLazyElement::getEmissive(state));
  facets.finish.exponent = std::max(128 * SoLazyElement::getShininess(state), 1.0F);
  facets.finish.is_unlit = action->getLightModel() == SoLightModel::BASE_COLOR;
  facets.texture_matrix = affine_of(action->getTextureMatrix());
  facets.is_invisible = action->getDrawStyle() == SoDrawStyle::INVISIBLE;
  facets.is_filled = action->getDrawStyle() == SoDrawStyle::FILLED;
  return facets.is_invisible ? SoCallbackAction::PRUNE : SoCallbackAction::CONTINUE;
}

Corner corner_of(const SoPrimitiveVertex& vertex, SoState& state) {
  // Inventor 2.0 and VRML 1 go round a list of colours that is too short.
  const int colors = std::max(SoLazyElement::getInstance(&state)->getNumDiffuse(), 1);
  const int index = std::max(vertex.getMaterialIndex(), 0) % colors;
  const SbVec4f& uv = vertex.getTextureCoords();
  const Vector normal = vector_of(vertex.getNormal());
  return {as_point(vector_of(vertex.getPoint())),
          is_finite(normal) ? normal : Vector{},
          std::isfinite(uv[0] + uv[1]) ? Uv{uv[0], uv[1]} : Uv{},
          {color_of(SoLazyElement::getDiffuse(&state, index)),
           std::clamp(1.0 - SoLazyElement::getTransparency(&state, index), 0.0, 1.0)}};
}

void add_triangle(void* data, SoCallbackAction* action, const SoPrimitiveVertex* a,
                  const SoPrimitiveVertex* b, const SoPrimitiveVertex* c) {
  constexpr double kNumbersEach = 9;
  Collector& collector = *static_cast<Collector*>(data);
  SoState& state = *action->getState();
  auto& triangles = collector.facets.triangles;
  triangles.push_back({corner_of(*a, state), corner_of(*b, state), corner_of(*c, state)});
  if (exceeds(kNumbersEach * static_cast<double>(triangles.size()), Limit::ModelNumbers)) {
    collector.sources.refuse(
        collector.shape,
        "this shape's triangles take too many numbers, past " + limit_text(Limit::ModelNumbers));
  }
}

/// Gives equal values one index.
template <std::size_t Size>
class Welder {
 public:
  /// Returns the index, and whether it is new.
  std::pair<std::uint32_t, bool> index_of(const std::array<double, Size>& value) {
    const auto [known, is_new] = indices_.try_emplace(value, indices_.size());
    return {known->second, is_new};
  }

 private:
  std::map<std::array<double, Size>, std::uint32_t> indices_;
};

/// Returns the order of corners that runs anticlockwise, seen from where the normals point.
std::array<std::size_t, 3> winding_of(const std::array<Corner, 3>& corners) {
  const auto& [a, b, c] = corners;
  const Vector facing = cross(b.position - a.position, c.position - a.position);
  return dot(facing, a.normal + b.normal + c.normal) < 0 ? std::array<std::size_t, 3>{0, 2, 1}
                                                         : std::array<std::size_t, 3>{0, 1, 2};
}

class MeshMaker {
 public:
  MeshMaker(std::span<const Facets> poses, const InventorFinish& finish)
      : poses_(poses), finish_(finish) {
    geometry_.targets.resize(poses.size() - 1);
  }

  InventorGeometry make() {
    Mesh& mesh = geometry_.mesh;
    for (std::size_t triangle = 0; triangle < poses_[0].triangles.size(); ++triangle) {
      mesh.triangles.emplace_back();
      mesh.normal_corners.emplace_back();
      mesh.uv_corners.resize(finish_.picture ? triangle + 1 : 0);
      std::size_t place = 0;
      for (const std::size_t corner : winding_of(poses_[0].triangles[triangle])) {
        add_corner(triangle, corner, place++);
      }
    }
    return std::move(geometry_);
  }

 private:
  void add_corner(std::size_t triangle, std::size_t which, std::size_t place) {
    Mesh& mesh = geometry_.mesh;
    const auto& [at, normal, uv, paint] = poses_[0].triangles[triangle][which];
    // Corners that meet at first may part later, so a mesh that morphs shares none.
    const double apart = poses_.size() > 1 ? static_cast<double>(3 * triangle + which) : 0;
    const auto [position, is_new_position] = positions_.index_of(
        {apart, at.x, at.y, at.z, paint.color.r, paint.color.g, paint.color.b, paint.alpha});
    mesh.triangles.back()[place] = position;
    if (is_new_position) {
      mesh.positions.push_back(at);
      mesh.colors.resize(finish_.has_vertex_colors ? position + 1 : 0, paint.color);
      mesh.alphas.resize(finish_.has_vertex_alpha ? position + 1 : 0, paint.alpha);
    }
    const auto [facing, is_new_facing] = normals_.index_of({apart, normal.x, normal.y, normal.z});
    mesh.normal_corners.back()[place] = facing;
    mesh.normals.resize(mesh.normals.size() + (is_new_facing ? 1 : 0), as_normal(normal));
    if (finish_.picture) {
      const Point moved = poses_[0].texture_matrix * Point{uv.u, uv.v, 0};
      const auto [texel, is_new_texel] = uvs_.index_of({moved.x, moved.y});
      mesh.uv_corners.back()[place] = texel;
      mesh.uvs.resize(mesh.uvs.size() + (is_new_texel ? 1 : 0), {moved.x, moved.y});
    }
    for (std::size_t pose = 1; pose < poses_.size(); ++pose) {
      const Corner& later = poses_[pose].triangles[triangle][which];
      geometry_.targets[pose - 1].positions.push_back(later.position - at);
      geometry_.targets[pose - 1].normals.push_back(later.normal - normal);
    }
  }

  std::span<const Facets> poses_;
  const InventorFinish& finish_;
  InventorGeometry geometry_;
  Welder<8> positions_;
  Welder<4> normals_;
  Welder<2> uvs_;
};

}  // namespace

Facets facets_of(SoNode& shape, const Properties& properties, bool is_textured, Sources& sources) {
  auto* holder = new SoSeparator;
  holder->ref();
  for (SoNode* property : properties) {
    if (!is<SoTexture2>(*property)) {
      holder->addChild(property);
    }
  }
  if (is_textured) {
    // Coin makes texture coordinates only under a picture, and any will do.
    auto* texture = new SoTexture2;
    const unsigned char white = 255;
    texture->image.setValue({1, 1}, 1, &white);
    holder->addChild(texture);
  }
  tidy_faces(shape);
  check_vrml_indices(shape, sources);
  holder->addChild(&as_face_set(shape));
  Collector collector{shape, sources, {}};
  SoCallbackAction action;
  action.addPreCallback(SoShape::getClassTypeId(), begin_shape, &collector);
  action.addTriangleCallback(SoShape::getClassTypeId(), add_triangle, &collector);
  action.apply(holder);
  holder->unref();
  return std::move(collector.facets);
}

InventorGeometry geometry_of(std::span<const Facets> poses, const InventorFinish& finish) {
  return MeshMaker(poses, finish).make();
}

}  // namespace nr::coin
