#include "scene/conventions.h"

#include <array>
#include <vector>

#include "base/text.h"

namespace nr {
namespace {

constexpr std::array<Conventions, 3> kEditions{{
    {
        .name = "native",
        .material_leaks = false,
        .requires_material = false,
        .repeat_replaces = false,
        .matrix_acts_last = false,
        .normalises_axis = true,
        .uses_mesh_extras = true,
        .default_grey = 0.8,
        .patterns_follow_frame = true,
        .back_faces = BackFaces::Lit,
        .highlight = Highlight::Blinn,
        .trapped_light_reflects = true,
        .unlit = Unlit::Headlight,
        .rounding = Rounding::Nearest,
        .is_course = false,
        .defaults = {.side = 100, .shadows = false, .bounces = 0},
    },
    {
        .name = "mit2003",
        .material_leaks = true,
        .requires_material = false,
        .repeat_replaces = true,
        .matrix_acts_last = true,
        .normalises_axis = false,
        .uses_mesh_extras = false,
        .default_grey = 1,
        .patterns_follow_frame = false,
        .back_faces = BackFaces::Unflipped,
        .highlight = Highlight::Phong,
        .trapped_light_reflects = false,
        .unlit = Unlit::FullAmbient,
        .rounding = Rounding::Truncate,
        .is_course = true,
        .defaults = {.side = 100, .shadows = true, .bounces = 0},
    },
    {
        .name = "mit2004",
        .material_leaks = true,
        .requires_material = true,
        .repeat_replaces = true,
        .matrix_acts_last = true,
        .normalises_axis = false,
        .uses_mesh_extras = false,
        .default_grey = 1,
        .patterns_follow_frame = false,
        .back_faces = BackFaces::Black,
        .highlight = Highlight::Blinn,
        .trapped_light_reflects = false,
        .unlit = Unlit::FullAmbient,
        .rounding = Rounding::Truncate,
        .is_course = true,
        .defaults = {.side = 100, .shadows = false, .bounces = 0},
    },
}};

}  // namespace

std::span<const Conventions> editions() {
  return kEditions;
}

const Conventions* find_edition(std::string_view name) {
  for (const Conventions& edition : kEditions) {
    if (equal_ignoring_case(edition.name, name)) {
      return &edition;
    }
  }
  return nullptr;
}

std::string unknown_edition_message(std::string_view name) {
  std::vector<std::string> names;
  names.reserve(kEditions.size());
  for (const Conventions& edition : kEditions) {
    names.emplace_back(edition.name);
  }
  return "unknown edition " + quote(name) + "; the editions are " + listed(names);
}

}  // namespace nr
