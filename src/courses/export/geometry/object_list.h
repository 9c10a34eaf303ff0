#pragma once

#include <map>
#include <vector>

#include "courses/export/geometry/mesh_parts.h"
#include "courses/export/plain/material_list.h"
#include "courses/export/plain/scene.h"
#include "courses/export/size_limits.h"
#include "courses/export/text/obj.h"
#include "tessellation/prototypes.h"

namespace nr {

/// Turns each use of a shape into a course's objects. It makes each mesh file only once.
class ObjectList {
 public:
  ObjectList(const Translation& translation, MaterialList& materials)
      : translation_(translation), materials_(materials) {}

  /// Fails as soon as the list is too large.
  void add(const PlacedShape& placed);

  std::vector<PlainObject> release() { return std::move(objects_); }

 private:
  /// One mesh has a file for each style and each scale that it is needed in.
  using Version = std::pair<CornerStyle, double>;

  struct PartFiles {
    MeshPart part;
    std::map<Version, PlainMesh> meshes;
  };

  void add(const Sphere& sphere, const PlacedShape& placed);
  void add(const Plane& plane, const PlacedShape& placed);
  void add(const Triangle& triangle, const PlacedShape& placed);
  void add(const Capsule& capsule, const PlacedShape& placed);
  void add(const MeshShape& shape, const PlacedShape& placed);
  /// Any other shape becomes a mesh.
  void add(const Shape& shape, const PlacedShape& placed);

  void add_part(PartFiles& files, const Mesh& mesh, const PlacedShape& placed);
  PlainMesh add_file(std::string_view label, const Facets& facets, const Version& version);
  std::vector<PartFiles>& parts_for(const MeshShape& shape);
  CornerStyle corner_style(const Paint& paint) const;
  /// Nothing if the shape is to be left out.
  std::optional<PlacedPrototype> drawable_prototype(const Shape& shape,
                                                    const PlacedShape& placed) const;
  bool fits_floats(const Affine& matrix, const PlacedShape& placed) const;
  void append(PlainObject object, const PlacedShape& placed);

  const Translation& translation_;
  MaterialList& materials_;
  std::vector<PlainObject> objects_;
  ExportSize size_;
  std::map<std::pair<Prototype, Version>, PlainMesh> prototype_meshes_;
  std::map<std::tuple<const Mesh*, bool, bool>, std::vector<PartFiles>> mesh_parts_;
};

}  // namespace nr
