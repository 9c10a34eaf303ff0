#include "courses/export/geometry/object_list.h"

#include "courses/export/geometry/factors.h"
#include "courses/export/geometry/rescaling.h"
#include "tessellation/tessellate.h"

namespace nr {

void ObjectList::add(const PlacedShape& placed) {
  if (fits_floats(placed.world_from_local, placed)) {
    std::visit([&](const auto& shape) { add(shape, placed); }, *placed.node->shape());
  }
}

void ObjectList::add(const Sphere& sphere, const PlacedShape& placed) {
  // The courses give only meshes texture coordinates.
  if (materials_.keeps_texture(placed.paint)) {
    return add(Shape(sphere), placed);
  }
  if (!drawable_prototype(sphere, placed)) {
    return;
  }
  const Affine& matrix = placed.world_from_local;
  if (const std::optional<double> scale = uniform_scale(matrix)) {
    append({Sphere{matrix * sphere.center, *scale * sphere.radius}, {}}, placed);
  } else {
    const auto [factor, world_from_scaled] = rescaling_of(matrix);
    const Sphere scaled{as_point(factor * as_vector(sphere.center)), factor * sphere.radius};
    append({scaled, world_from_scaled}, placed);
  }
}

void ObjectList::add(const Plane& plane, const PlacedShape& placed) {
  append({placed.world_from_local * plane, {}}, placed);
}

void ObjectList::add(const Triangle& triangle, const PlacedShape& placed) {
  if (materials_.keeps_texture(placed.paint)) {
    return add(Shape(triangle), placed);
  }
  if (!drawable_prototype(triangle, placed)) {
    return;
  }
  Triangle moved = triangle;
  for (Point& vertex : moved.vertices) {
    vertex = placed.world_from_local * vertex;
  }
  if (is_mirror(placed.world_from_local)) {
    std::swap(moved.vertices[1], moved.vertices[2]);  // So that the same side stays outside.
  }
  append({moved, {}}, placed);
}

// A tube and two spheres are rounder than a mesh, and serve capsules of every length. But glass
// would show the spheres' inner halves, and a texture would show the joins.
void ObjectList::add(const Capsule& capsule, const PlacedShape& placed) {
  const Material* material = placed.paint.material;
  if (materials_.keeps_texture(placed.paint) ||
      (material != nullptr && material->see_through.transmits)) {
    return add(Shape(capsule), placed);
  }
  if (capsule.radius > 0) {
    add(Cone{capsule.base, capsule.top, capsule.radius, capsule.radius, false}, placed);
    add(Sphere{capsule.base, capsule.radius}, placed);
    add(Sphere{capsule.top, capsule.radius}, placed);
  }
}

void ObjectList::add(const MeshShape& shape, const PlacedShape& placed) {
  for (PartFiles& files : parts_for(shape)) {
    PlacedShape painted = placed;
    if (files.part.material != nullptr) {
      painted.paint = {files.part.material, {}};
    }
    add_part(files, *shape.mesh, painted);
  }
}

void ObjectList::add(const Shape& shape, const PlacedShape& placed) {
  const std::optional<PlacedPrototype> instance = drawable_prototype(shape, placed);
  if (!instance) {
    return;
  }
  const Rescaling rescaling =
      rescaling_of(placed.world_from_local * instance->local_from_prototype);
  const Version version{corner_style(placed.paint), rescaling.factor};
  PlainMesh& file = prototype_meshes_[{instance->prototype, version}];
  if (file.path.empty()) {
    file = add_file(name_of(instance->prototype), tessellate(instance->prototype), version);
  }
  append({file, rescaling.world_from_scaled}, placed);
}

void ObjectList::add_part(PartFiles& files, const Mesh& mesh, const PlacedShape& placed) {
  const CornerStyle style = corner_style(placed.paint);
  if (files.part.loses_smoothness) {
    translation_.losses.note(placed.node->span(), "draws this mesh's faces flat, and not smooth");
  }
  if (files.part.tiles && style == CornerStyle::WithUv && !translation_.source.has_raw_textures) {
    translation_.losses.note(
        placed.node->span(),
        "does not repeat a texture, so its edges are drawn out over this mesh");
  }
  const Rescaling rescaling = rescaling_of(placed.world_from_local);
  const Version version{style, rescaling.factor};
  PlainMesh& file = files.meshes[version];
  if (file.path.empty()) {
    const std::string label = mesh.path.empty() ? "surface" : mesh.path.stem().string();
    file = add_file(label, files.part.facets, version);
  }
  append({file, rescaling.world_from_scaled}, placed);
}

PlainMesh ObjectList::add_file(std::string_view label, const Facets& facets,
                               const Version& version) {
  const auto [style, scale] = version;
  return {translation_.files.add(label, ".obj", obj_text(facets, style, scale)),
          facets.faces.size()};
}

std::vector<ObjectList::PartFiles>& ObjectList::parts_for(const MeshShape& shape) {
  const auto [found, is_new] =
      mesh_parts_.try_emplace({shape.mesh.get(), shape.uses_normals, shape.uses_materials});
  if (is_new) {
    const NormalSources normals{translation_.source.mesh_normals,
                                translation_.target.conventions->mesh_normals};
    for (MeshPart& part : parts_of(shape, normals)) {
      found->second.push_back({std::move(part), {}});
    }
  }
  return found->second;
}

CornerStyle ObjectList::corner_style(const Paint& paint) const {
  if (translation_.target.faces_name_normals) {
    return CornerStyle::WithNormal;
  }
  return materials_.keeps_texture(paint) ? CornerStyle::WithUv : CornerStyle::Bare;
}

std::optional<PlacedPrototype> ObjectList::drawable_prototype(const Shape& shape,
                                                              const PlacedShape& placed) const {
  const std::optional<PlacedPrototype> instance = prototype_of(shape);
  const bool fits =
      instance && fits_floats(placed.world_from_local * instance->local_from_prototype, placed);
  return fits ? instance : std::nullopt;
}

bool ObjectList::fits_floats(const Affine& matrix, const PlacedShape& placed) const {
  constexpr double kLargest = std::numeric_limits<float>::max();
  const std::optional<Affine> back = inverse(matrix);
  const bool fits = back && magnitude(*back) < kLargest && magnitude(matrix) < kLargest &&
                    magnitude(matrix.translation) < kLargest;
  if (!fits) {
    translation_.losses.note(placed.node->span(),
                             "reads numbers as floats, which cannot hold this shape's size or "
                             "place, so it is left out");
  }
  return fits;
}

void ObjectList::append(PlainObject object, const PlacedShape& placed) {
  const auto* mesh = std::get_if<PlainMesh>(&object.shape);
  size_.objects += 1;
  size_.primitives += mesh != nullptr ? static_cast<double>(mesh->triangles) : 1;
  refuse_too_many_objects(size_);
  const bool has_uvs = mesh != nullptr && materials_.keeps_texture(placed.paint);
  object.material = materials_.index_of(placed.paint, has_uvs, placed.node->span());
  objects_.push_back(std::move(object));
}

}  // namespace nr
