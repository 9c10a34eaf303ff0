#include "editions/conventions.h"

#include <vector>

#include "base/text.h"

namespace nr {
namespace {

// Each row starts from the course that it came from, and changes what that course changed.

Conventions any_course() {
  Conventions row;
  row.words =
      "PerspectiveCamera center direction up angle Background color Lights numLights "
      "DirectionalLight PointLight position Materials numMaterials Material PhongMaterial "
      "diffuseColor specularColor Group numObjects MaterialIndex Sphere radius Plane normal offset "
      "Triangle vertex0 vertex1 vertex2 TriangleMesh obj_file Transform Translate Scale XRotate "
      "YRotate ZRotate Rotate";
  row.material_leaks = true;
  row.requires_material = true;
  row.repeat_replaces = true;
  row.matrix_acts_last = true;
  row.mesh_normals = MeshNormals::Flat;
  row.uses_mesh_materials = false;
  row.default_grey = 1;
  row.patterns_follow_frame = false;
  row.back_faces = BackFaces::Unflipped;
  row.highlight = Highlight::Phong;
  row.trapped_light_reflects = false;
  row.tracks_media = false;
  row.diffuse_is_remainder = false;
  row.rounds_shadow_edges = false;
  row.unlit = Unlit::FullAmbient;
  row.rounding = Rounding::Truncate;
  row.is_course = true;
  return row;
}

Conventions before_2012() {
  Conventions row = any_course();
  row.words +=
      " OrthographicCamera size ambientLight attenuation exponent reflectiveColor "
      "transparentColor indexOfRefraction Checkerboard materialIndex Matrix";
  row.normalises_axis = false;
  return row;
}

Conventions mit2003() {
  Conventions row = before_2012();
  row.name = "mit2003";
  row.words += " num_objects Grid min max numCells rasterizeSphere";
  row.requires_material = false;
  row.allows_negative_light = true;
  row.defaults.shadows = true;
  return row;
}

Conventions mit2004() {
  Conventions row = before_2012();
  row.name = "mit2004";
  row.words += " UniformScale Noise Marble Wood octaves frequency amplitude";
  row.back_faces = BackFaces::Black;
  row.highlight = Highlight::Blinn;
  return row;
}

Conventions aalto() {
  Conventions row = before_2012();
  row.name = "aalto";
  row.words += " UniformScale texture mipmap linearInterpolation textCoord0 textCoord1 textCoord2";
  row.matrix_by_columns = true;
  row.normalises_axis = true;
  row.has_raw_textures = row.texture_replaces_diffuse = true;
  row.empty_is_gradient = true;
  row.rounding = Rounding::Nearest;
  row.uniform_is_random = true;
  row.defaults.least_weight = 0.1;
  return row;
}

Conventions since_2012() {
  Conventions row = any_course();
  row.words += " shininess UniformScale Matrix4f";
  row.default_exponent = 0;
  row.projection = {PixelGrid::EdgeToEdge, CameraAxes::Orthonormal, true};
  row.has_raw_textures = row.texture_replaces_diffuse = true;
  row.highlights_far_side = true;
  return row;
}

Conventions mit2012_a4() {
  Conventions row = since_2012();
  row.name = "mit2012-a4";
  row.words += " ambientLight texture";
  row.mesh_normals = MeshNormals::ByArea;
  return row;
}

Conventions mit2012_a5() {
  Conventions row = mit2012_a4();
  row.name = "mit2012-a5";
  row.words += " cubeMap falloff refractionIndex bump Noise octaves frequency amplitude";
  row.mesh_normals = MeshNormals::ByAreaIfLarge;
  row.specular_reflects = true;
  row.has_fresnel_glass = true;
  row.has_plain_ambient = true;
  row.highlight = Highlight::None;
  row.highlights_far_side = false;
  row.secondary_start = 0.001;
  return row;
}

Conventions mit2016() {
  Conventions row = since_2012();
  row.name = "mit2016";
  row.words += " ambientLight cubeMap falloff bump";
  row.mesh_normals = MeshNormals::Unweighted;
  row.specular_reflects = true;
  row.falloff_adds_one = false;
  row.projection.axes = CameraAxes::UpAsWritten;
  row.secondary_start = 0.01;
  row.diagrams = Diagrams::Signed;
  return row;
}

Conventions gloo() {
  Conventions row = mit2016();
  row.name = "gloo";
  row.words =
      "Camera center direction up fov Background color ambient_light cube_map Materials Material "
      "diffuse specular shininess Scene Node Transform translate scale x_rotate y_rotate z_rotate "
      "Component<Material> index Component<Light> type attenuation Component<Object> radius "
      "normal offset vertex0 vertex1 vertex2 obj_file";
  row.material_leaks = false;
  row.repeat_replaces = false;
  row.drops_shear = true;
  row.paints_by_component = true;
  row.turns_directional_lights = false;
  row.projection.axes = CameraAxes::UpMadeUnit;
  row.unlit = Unlit::Nothing;
  row.defaults.side = 200;
  return row;
}

Conventions tsinghua() {
  Conventions row = since_2012();
  row.name = "tsinghua";
  row.words += " width height texture BezierCurve BsplineCurve controls RevSurface profile";
  row.requires_material = false;
  row.projection = {PixelGrid::Corners, CameraAxes::Unnormalised, true};
  row.unlit = Unlit::Nothing;
  return row;
}

}  // namespace

std::span<const Conventions> editions() {
  static const std::vector<Conventions> kEditions{Conventions{}, mit2003(),    mit2004(),
                                                  mit2012_a4(),  mit2012_a5(), mit2016(),
                                                  gloo(),        tsinghua(),   aalto()};
  return kEditions;
}

const Conventions* find_edition(std::string_view name) {
  for (const Conventions& edition : editions()) {
    if (equal_ignoring_case(edition.name, name)) {
      return &edition;
    }
  }
  return nullptr;
}

bool speaks(const Conventions& conventions, std::string_view word) {
  return (" " + conventions.words + " ").find(" " + std::string(word) + " ") != std::string::npos;
}

std::string unknown_edition_message(std::string_view name) {
  std::vector<std::string> names;
  for (const Conventions& edition : editions()) {
    names.emplace_back(edition.name);
  }
  return "unknown edition " + quote(name) + "; the editions are " + listed(names);
}

}  // namespace nr
