#include "formats/inventor/coin/face_sets.h"

#include <Inventor/SbBox2f.h>
#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/nodes/SoIndexedFaceSet.h>

#include <vector>

namespace nr::coin {
namespace {

using IndexList = std::vector<std::int32_t>;

IndexList list_in(const SoMFInt32& field) {
  return {field.getValues(0), field.getValues(0) + field.getNum()};
}

/// The node keeps its stamp, which tells where it is written.
void set_quietly(SoMFInt32& field, const IndexList& list) {
  field.enableNotify(FALSE);
  field.setNum(static_cast<int>(list.size()));
  field.setValues(0, static_cast<int>(list.size()), list.data());
}

IndexList tidied(IndexList list) {
  list.push_back(-1);
  IndexList tidy;
  std::size_t corners = 0;
  for (const std::int32_t index : list) {
    if (index < 0 && corners > 0 && corners < 3) {
      tidy.insert(tidy.end(), 3 - corners, std::int32_t{tidy.back()});
    }
    if (index >= 0 || corners > 0) {
      tidy.push_back(std::max(index, -1));
    }
    corners = index < 0 ? 0 : corners + 1;
  }
  return tidy;
}

/// Gathers points and faces, where a point and its texture coordinates have an index each.
class FaceSetMaker {
 public:
  template <class Source>
  explicit FaceSetMaker(const Source& source) {
    faces->ref();
    faces->ccw = source.ccw;
    faces->creaseAngle = source.creaseAngle;
    faces->coord = points_;
    faces->texCoord = uvs_;
  }

  void add_point(const SbVec3f& point) { points_->point.set1Value(points_->point.getNum(), point); }
  int add_uv(const SbVec2f& uv) {
    uvs_->point.set1Value(uvs_->point.getNum(), uv);
    return uvs_->point.getNum() - 1;
  }
  void add_corner(int point, int uv) {
    faces->coordIndex.set1Value(faces->coordIndex.getNum(), point);
    faces->texCoordIndex.set1Value(faces->texCoordIndex.getNum(), uv);
  }
  void end_face() { add_corner(-1, -1); }

  SoVRMLIndexedFaceSet* faces = new SoVRMLIndexedFaceSet;

 private:
  SoVRMLCoordinate* points_ = new SoVRMLCoordinate;
  SoVRMLTextureCoordinate* uvs_ = new SoVRMLTextureCoordinate;
};

SoNode& grid_faces(const SoVRMLElevationGrid& grid) {
  const int across = grid.xDimension.getValue();
  const int along = grid.zDimension.getValue();
  FaceSetMaker maker(grid);
  for (int j = 0; j < along; ++j) {
    for (int i = 0; i < across; ++i) {
      const SbVec2f at(static_cast<float>(i), static_cast<float>(j));
      const int own = j * across + i;
      maker.add_point(
          {at[0] * grid.xSpacing.getValue(), grid.height[own], at[1] * grid.zSpacing.getValue()});
      maker.add_uv({at[0] / static_cast<float>(across - 1), at[1] / static_cast<float>(along - 1)});
      if (i > 0 && j > 0) {
        for (const int corner : {own - across - 1, own - 1, own, own - across}) {
          maker.add_corner(corner, corner);
        }
        maker.end_face();
      }
    }
  }
  SoVRMLIndexedFaceSet& faces = *maker.faces;
  faces.color = grid.color;
  faces.colorPerVertex = grid.colorPerVertex;
  faces.normal = grid.normal;
  faces.normalPerVertex = grid.normalPerVertex;
  if (grid.texCoord.getValue() != nullptr) {
    faces.texCoord = grid.texCoord;
  }
  return faces;
}

/// Returns how far along a line each of its points is, from 0 to 1.
template <class Points>
std::vector<float> shares_along(const Points& points) {
  std::vector<float> shares{0};
  for (int i = 1; i < points.getNum(); ++i) {
    shares.push_back(shares.back() + (points[i] - points[i - 1]).length());
  }
  const float whole = shares.back();
  std::ranges::transform(shares, shares.begin(),
                         [&](float share) { return whole > 0 ? share / whole : 0; });
  return shares;
}

/// Returns the frame of the cross-section at each point of the spine (VRML97, section 6.18.2).
std::vector<Affine> spine_frames(const SoMFVec3f& spine) {
  const int last = spine.getNum() - 1;
  const bool is_closed = last > 1 && spine[0] == spine[last];
  std::vector<Vector> ys;
  std::vector<Vector> zs;
  for (int i = 0; i <= last; ++i) {
    const Vector ahead = vector_of(spine[i < last ? i + 1 : is_closed ? 1 : i] - spine[i]);
    const Vector behind = vector_of(spine[i > 0 ? i - 1 : is_closed ? last - 1 : i] - spine[i]);
    const Vector bend = cross(unit(ahead), unit(behind));
    ys.push_back(unit(ahead - behind));
    zs.push_back(length(bend) > 1e-6 ? unit(bend) : Vector{kInfinity, 0, 0});
  }
  const auto first_of = [](const std::vector<Vector>& axes, Vector otherwise) {
    const auto found = std::ranges::find_if(axes, [](Vector axis) { return is_finite(axis); });
    return found != axes.end() ? *found : otherwise;
  };
  // Where an axis is not defined, the one before it holds. A straight spine is y, turned.
  Vector y = first_of(ys, {0, 1, 0});
  Vector z =
      first_of(zs, vector_of([&] {
                 SbVec3f turned;
                 SbRotation({0, 1, 0}, SbVec3f(SbVec3d(y.x, y.y, y.z))).multVec({0, 0, 1}, turned);
                 return turned;
               }()));
  std::vector<Affine> frames;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    y = is_finite(ys[i]) ? ys[i] : y;
    z = !is_finite(zs[i]) ? z : dot(zs[i], z) < 0 ? -zs[i] : zs[i];
    frames.push_back(
        from_columns(cross(y, z), y, z, as_point(vector_of(spine[static_cast<int>(i)]))));
  }
  return frames;
}

/// A cap's texture is the cross-section, whose longer side spans the picture.
void add_cap(const SoMFVec2f& section, int count, int first_point, bool is_reversed,
             FaceSetMaker& maker) {
  SbBox2f box;
  for (int j = 0; j < count; ++j) {
    box.extendBy(section[j]);
  }
  const SbVec2f size = box.getSize();
  for (int step = 0; step < count; ++step) {
    const int j = is_reversed ? count - 1 - step : step;
    maker.add_corner(first_point + j, maker.add_uv((section[j] - box.getMin()) /
                                                   std::max({size[0], size[1], 1e-30F})));
  }
  maker.end_face();
}

SoNode& extrusion_faces(const SoVRMLExtrusion& extrusion) {
  const SoMFVec2f& section = extrusion.crossSection;
  const int rings = extrusion.spine.getNum();
  const int around = section.getNum();
  FaceSetMaker maker(extrusion);
  maker.faces->convex = extrusion.convex;
  if (rings < 2 || around < 2) {
    return *maker.faces;
  }
  const std::vector<Affine> frames = spine_frames(extrusion.spine);
  const std::vector<float> us = shares_along(section);
  const std::vector<float> vs = shares_along(extrusion.spine);
  for (int i = 0; i < rings; ++i) {
    const auto own_or_last = [&](const auto& list, auto otherwise) {
      return list.getNum() > 0 ? list[std::min(i, list.getNum() - 1)] : otherwise;
    };
    const SbVec2f scale = own_or_last(extrusion.scale, SbVec2f(1, 1));
    const Affine frame =
        frames[static_cast<std::size_t>(i)] *
        rotation(turn_of(own_or_last(extrusion.orientation, SbRotation::identity())));
    for (int j = 0; j < around; ++j) {
      const Point at = frame * Point{scale[0] * section[j][0], 0, scale[1] * section[j][1]};
      maker.add_point(SbVec3f(SbVec3d(at.x, at.y, at.z)));
      maker.add_uv({us[static_cast<std::size_t>(j)], vs[static_cast<std::size_t>(i)]});
    }
  }
  // A seam shares its points, so that it is smoothed, but not its texture coordinates.
  const int distinct = section[0] == section[around - 1] ? around - 1 : around;
  for (int own = around; own < rings * around; ++own) {
    if (own % around > 0) {
      for (const int corner : {own - around - 1, own - around, own, own - 1}) {
        maker.add_corner(corner % around < distinct ? corner : corner - distinct, corner);
      }
      maker.end_face();
    }
  }
  if (extrusion.beginCap.getValue() && distinct > 2) {
    add_cap(section, distinct, 0, true, maker);
  }
  if (extrusion.endCap.getValue() && distinct > 2) {
    add_cap(section, distinct, (rings - 1) * around, false, maker);
  }
  return *maker.faces;
}

}  // namespace

void tidy_faces(SoNode& shape) {
  if (!is<SoIndexedFaceSet, SoVRMLIndexedFaceSet>(shape)) {
    return;
  }
  const auto is_alike = [](std::int32_t a, std::int32_t b) { return (a < 0) == (b < 0); };
  const IndexList corners = list_in(*as<SoMFInt32>(shape.getField("coordIndex")));
  for (const char* name : {"coordIndex", "normalIndex", "materialIndex", "colorIndex",
                           "textureCoordIndex", "texCoordIndex"}) {
    // A list with an entry for each corner ends its faces where the corners do.
    auto* field = as<SoMFInt32>(shape.getField(name));
    if (field != nullptr && std::ranges::equal(list_in(*field), corners, is_alike)) {
      set_quietly(*field, tidied(list_in(*field)));
    }
  }
}

SoNode& as_face_set(SoNode& shape) {
  if (const auto* grid = as<SoVRMLElevationGrid>(&shape)) {
    return grid_faces(*grid);
  }
  const auto* extrusion = as<SoVRMLExtrusion>(&shape);
  return extrusion != nullptr ? extrusion_faces(*extrusion) : shape;
}

}  // namespace nr::coin
