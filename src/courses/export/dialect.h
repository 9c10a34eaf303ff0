// What a course's parser asks of a file, beyond what its row of conventions says.
#pragma once

#include <string>
#include <string_view>

#include "editions/conventions.h"

namespace nr {

struct Dialect {
  const Conventions* conventions = nullptr;
  bool braces_steps = false;  ///< `Translate { 1 2 3 }`.
  bool faces_name_normals =
      false;  ///< An OBJ corner is `a//n`, which leaves no room for a texture.
  bool sizes_checkerboard = false;  ///< It takes `size`, in place of a Transform.
  bool has_ray_flags = true;        ///< Its program takes `-shadows` and `-bounces`.
  bool has_shade_back = false;      ///< It takes `-shade_back`.
  std::string_view picture_ending = ".bmp";
  /// Where the course keeps its scenes, if its program runs in the folder above them.
  std::string_view scene_folder;

  bool has(std::string_view word) const { return speaks(*conventions, word); }
  bool maps_textures() const { return has("texture") && !faces_name_normals; }
  bool has_ambient_light() const { return has("ambientLight") || has("ambient_light"); }
  /// The first of two spellings if the course has it, and otherwise the second.
  std::string_view either(std::string_view word, std::string_view other) const {
    return has(word) ? word : other;
  }
};

/// Fails unless it names a course's edition.
Dialect dialect_named(std::string_view name);

/// "mit2003, mit2004, ... or aalto".
std::string dialect_names();

}  // namespace nr
