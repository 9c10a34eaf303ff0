// An edition is a row of data. Nothing outside this table asks which edition it is.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "image/picture.h"

namespace nr {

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
};

/// What lights a scene that has no lights.
enum class Unlit {
  Headlight,    ///< A light at the camera, unless the scene gives `ambientLight`.
  FullAmbient,  ///< Ambient light of 1, whatever the scene gives.
};

/// The options of a course's own program, where its command line is silent.
struct CourseDefaults {
  int side = 100;
  bool shadows = false;
  int bounces = 0;
};

struct Conventions {
  std::string_view name;

  // Reading.
  bool material_leaks;     ///< Out of the block that set it.
  bool requires_material;  ///< The course's parser refuses a shape with none.
  bool repeat_replaces;    ///< A second top-level `Group` or `Lights` drops the first.
  bool matrix_acts_last;   ///< `Matrix` multiplies the steps before it from the left.
  bool normalises_axis;    ///< Of `Rotate`.
  bool uses_mesh_extras;   ///< An OBJ file's normals and materials.

  // Drawing.
  double default_grey;         ///< Of a shape with no material.
  bool patterns_follow_frame;  ///< Otherwise solid textures are fixed in the world.
  BackFaces back_faces;
  Highlight highlight;
  bool trapped_light_reflects;  ///< Total internal reflection; otherwise that light is dropped.
  Unlit unlit;
  Rounding rounding;

  bool is_course;
  CourseDefaults defaults;
};

/// `native` is the first.
std::span<const Conventions> editions();

/// Ignores letter case. Null if there is none of that name.
const Conventions* find_edition(std::string_view name);

/// The message for a name that `find_edition` does not know.
std::string unknown_edition_message(std::string_view name);

}  // namespace nr
