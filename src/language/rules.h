// What the courses disagree on, in reading. The values given here are those of `native`.
#pragma once

#include <string_view>

#include "scene/materials/phong.h"
#include "scene/scene.h"

namespace nr {

enum class MeshNormals {
  FromFile,  ///< Its `vn` lines and smoothing groups.
  Flat,
  // These give each vertex the mean of the faces around it.
  ByArea,
  ByAreaIfLarge,  ///< Flat up to 120 vertices.
  Unweighted,
};

struct LanguageRules : PhongRules, LightingRules {
  std::string_view name = "native";  ///< Messages call the edition this.
  bool material_leaks = false;       ///< A material stays current after the block that set it.
  bool requires_material = false;    ///< The course's parser refuses a shape with none.
  bool paints_by_component = false;  ///< It has `Component<Material>`, and no `MaterialIndex`.
  bool repeat_replaces = false;      ///< A second top-level `Group` or `Lights` drops the first.
  bool steps_act_in_order = false;   ///< The first step of a Transform acts on the object first.
  bool matrix_acts_last = false;     ///< A matrix multiplies the steps before it from the left.
  bool matrix_by_columns = false;    ///< `Matrix` is written as `Matrix4f` always is.
  bool angles_in_radians = false;    ///< This holds for the steps that rotate.
  bool turns_clockwise = false;      ///< So does this.
  bool normalises_axis = true;       ///< This holds for `Rotate`.
  bool drops_shear = false;          ///< A `Node` keeps only a position, a rotation and a scale.
  MeshNormals mesh_normals = MeshNormals::FromFile;
  bool uses_mesh_materials = true;
  bool falloff_adds_one = true;  ///< `falloff k` divides by 1 + k d^2, and not by k d^2.
};

}  // namespace nr
