// An edition is a row of data. Nothing outside this table asks which edition it is.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "image/picture.h"

namespace nr {

/// Where the one ray of pixel x goes, on a scale from -1 to 1 across W pixels.
enum class PixelGrid {
  Centers,     ///< (2x + 1) / W - 1
  Corners,     ///< 2x / W - 1, counted from the bottom left.
  EdgeToEdge,  ///< 2x / (W - 1) - 1
};

/// The picture's two axes, from the unit view direction D and the `up` that was written.
enum class CameraAxes {
  Orthonormal,
  UpAsWritten,   ///< The upward one is `up` itself, so a tilted view is skewed.
  UpMadeUnit,    ///< The same, at length 1.
  Unnormalised,  ///< D x up and (D x up) x D, so a tilted view is narrower.
};

struct Projection {
  PixelGrid grid = PixelGrid::Centers;
  CameraAxes axes = CameraAxes::Orthonormal;
  bool stretches = false;  ///< `angle` spans both sides, and not only the longer one.
};

/// What a ray sees when it meets a surface from behind.
enum class BackFaces {
  Lit,        ///< The normal is flipped.
  Black,      ///< Nothing, not even ambient light.
  Unflipped,  ///< The front's shading.
};

enum class Highlight {
  Blinn,
  BlinnTimesCosine,  ///< Fades where the light grazes, in place of ending in an edge.
  Phong,
  None,
};

/// What lights a scene that has no lights.
enum class Unlit {
  Headlight,    ///< A light at the camera, unless the scene gives `ambientLight`.
  FullAmbient,  ///< Ambient light of 1, whatever the scene gives.
  Nothing,
};

enum class MeshNormals {
  FromFile,  ///< Its `vn` lines and smoothing groups.
  Flat,
  // These give each vertex the mean of the faces around it.
  ByArea,
  ByAreaIfLarge,  ///< Flat up to 120 vertices.
  Unweighted,
};

/// The pictures of depths and of normals.
enum class Diagrams {
  Absolute,  ///< Near is white. A normal shows its absolute values. A miss is black.
  Signed,    ///< Near is black. A normal n shows as (n + 1) / 2, and a miss as n = 0.
};

/// The options of a course's own program, where its command line is silent.
struct CourseDefaults {
  int side = 100;
  bool shadows = false;
  int bounces = 0;
  double least_weight = 0;
};

/// How a normal leaves a shape's frame. Only the first is right.
enum class NormalRule {
  InverseTranspose,
  AsDirection,
  Transpose,  ///< Of each matrix, with no inverse.
};

/// Mistakes that no course made, but its students do. `diagnose` tries them.
struct Slips {
  bool steps_reversed = false;     ///< The first step of a Transform acts on the object first.
  bool angles_as_radians = false;  ///< Of the steps that rotate.
  bool lights_reversed = false;    ///< L points away from every light.
  NormalRule normals = NormalRule::InverseTranspose;
  bool normals_unnormalised = false;  ///< They keep the length that the rule gives them.

  bool spoils_normals() const {
    return normals != NormalRule::InverseTranspose || normals_unnormalised;
  }
};

/// The values given here are those of `native`.
struct Conventions {
  std::string_view name = "native";
  /// Every keyword of the course's own parser, with a space between them. See `speaks`.
  std::string words;

  // Reading the graph.
  bool material_leaks = false;     ///< Out of the block that set it.
  bool requires_material = false;  ///< The course's parser refuses a shape with none.
  bool repeat_replaces = false;    ///< A second top-level `Group` or `Lights` drops the first.
  bool matrix_acts_last = false;   ///< A matrix multiplies the steps before it from the left.
  bool matrix_by_columns = false;  ///< `Matrix` is written as `Matrix4f` always is.
  bool normalises_axis = true;     ///< Of `Rotate`.
  bool drops_shear = false;        ///< A `Node` keeps only a position, a rotation and a scale.
  bool turns_directional_lights = true;
  MeshNormals mesh_normals = MeshNormals::FromFile;
  bool uses_mesh_materials = true;

  // Reading materials and lights.
  double default_grey = 0.8;  ///< Of a shape with no material.
  double default_exponent = 1;
  bool diffuse_is_remainder = true;  ///< By default it is what mirror and glass leave, and not 1.
  bool specular_reflects = false;    ///< `specularColor` is the mirror's colour too.
  bool has_fresnel_glass = false;    ///< `refractionIndex` shares that colour with a refracted ray.
  bool has_plain_ambient = false;    ///< Ambient light sees `diffuseColor` through any texture.
  bool falloff_adds_one = true;      ///< `falloff k` divides by 1 + k d^2, and not by k d^2.

  // Drawing.
  Projection projection;
  bool patterns_follow_frame = true;  ///< Otherwise solid textures are fixed in the world.
  bool has_raw_textures = false;      ///< A texel replaces `diffuseColor`, with no mip map.
  BackFaces back_faces = BackFaces::Lit;
  Highlight highlight = Highlight::Blinn;
  bool highlights_far_side = false;    ///< Even where the surface faces away from the light.
  bool trapped_light_reflects = true;  ///< Total internal reflection; or that light is dropped.
  /// Rays know what glass they are in, shadow rays pass through it, and by default bounces have no
  /// limit.
  bool tracks_media = true;
  bool rounds_shadow_edges = true;  ///< A smooth mesh shadows itself as if it were curved.
  double secondary_start = 0;       ///< World units that shadow and mirror rays skip.
  Unlit unlit = Unlit::Headlight;
  bool empty_is_gradient = false;  ///< A scene with no shape gives the course's test picture.
  Rounding rounding = Rounding::Nearest;
  Diagrams diagrams = Diagrams::Absolute;

  // The command line.
  bool is_course = false;
  bool uniform_is_random = false;  ///< `-uniform_samples` means a uniform distribution, not a grid.
  CourseDefaults defaults;

  Slips slips;
};

/// `native` is the first.
std::span<const Conventions> editions();

/// Ignores letter case. Null if there is none of that name.
const Conventions* find_edition(std::string_view name);

/// Whether the course's own parser has this keyword, in this letter case.
bool speaks(const Conventions& conventions, std::string_view word);

/// The message for a name that `find_edition` does not know.
std::string unknown_edition_message(std::string_view name);

}  // namespace nr
