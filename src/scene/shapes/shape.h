// Shapes, each in its node's own frame. To add one, write its header and add it to `Shape`: the
// grammar, the kernel and the tools take all else from there. A shape is a plain struct with
//
//   kWords, read()   its statements, and how to read their fields
//   bounds()         the exact box around it, under a matrix
//   intersect()      the first hit from t_min on, of a ray whose direction may have any length
//   surface()        its normals at a hit
//   texture_place()  its texture coordinates there
//
// and, where they apply, volume() for a closed one, is_empty() for one that can shrink to nothing,
// and word() if that is not its first. The kernel runs a sphere's, a plane's, a box's and a
// rectangle's intersect() in SIMD loops, so those have no branches.
#pragma once

#include <span>
#include <variant>

#include "scene/shapes/box.h"
#include "scene/shapes/capsule.h"
#include "scene/shapes/cone.h"
#include "scene/shapes/disk.h"
#include "scene/shapes/mesh_shape.h"
#include "scene/shapes/plane.h"
#include "scene/shapes/rectangle.h"
#include "scene/shapes/rounded_box.h"
#include "scene/shapes/sphere.h"
#include "scene/shapes/torus.h"
#include "scene/shapes/triangle.h"

namespace nr {

using Shape = std::variant<Sphere, Box, RoundedBox, Cone, Capsule, Disk, Rectangle, Torus, Plane,
                           Triangle, MeshShape>;

/// A statement of the scene language that makes a shape from plain fields.
struct ShapeStatement {
  std::string_view word;
  Shape (*read)(FieldReader& fields, std::string_view word);
};

std::span<const ShapeStatement> shape_statements();

/// Returns the position of a word, which must be there, among `shape_statements`.
std::size_t shape_statement_index(std::string_view word);

/// Returns the shape's keyword in a scene file.
std::string_view kind_of(const Shape& shape);

bool is_empty(const Shape& shape);

/// Returns what a closed shape holds, and none for an open one. `material` picks a mesh's part.
std::optional<double> enclosed_volume(const Shape& shape, const Material* material);

/// Returns null for all but a mesh's triangle with a material from its file.
const Material* own_material(const Shape& shape, std::uint32_t triangle);

/// For a mesh this takes a pass over it. A plane's bounds are empty.
Bounds exact_bounds(const Shape& shape, const Affine& outer_from_local);

/// The result holds the moved shape, and takes constant time. A plane's is empty.
Extent quick_extent(const Shape& shape, const Affine& outer_from_local);

ShapeHit intersect(const Shape& shape, const Ray& ray, double t_min);
LocalSurface local_surface(const Shape& shape, const ShapePoint& at);
TexturePlace texture_place(const Shape& shape, const ShapePoint& at, Normal outward);

}  // namespace nr
