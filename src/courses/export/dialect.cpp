#include "courses/export/dialect.h"

#include <vector>

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

/// A course with no row here has the defaults.
std::vector<Dialect> unusual_dialects() {
  std::vector<Dialect> rows;
  const auto row = [&](std::string_view name) -> Dialect& {
    rows.emplace_back().conventions = find_edition(name);
    return rows.back();
  };
  row("mit2003").braces_steps = true;
  rows.back().sizes_checkerboard = true;
  row("mit2004").has_shade_back = true;
  row("mit2012-a4").has_ray_flags = false;
  row("mit2016").picture_ending = ".png";
  row("gloo").picture_ending = ".png";
  row("tsinghua").scene_folder = "testcases";
  rows.back().has_ray_flags = false;
  row("aalto").faces_name_normals = true;
  rows.back().has_shade_back = true;
  return rows;
}

}  // namespace

Dialect dialect_named(std::string_view name) {
  Dialect usual;
  usual.conventions = find_edition(name);
  if (usual.conventions == nullptr || !usual.conventions->is_course) {
    fail("--to: " + quote(name) + " is no course's edition, so it has no plain grammar; choose " +
         dialect_names());
  }
  for (const Dialect& row : unusual_dialects()) {
    if (row.conventions == usual.conventions) {
      return row;
    }
  }
  return usual;
}

std::string dialect_names() {
  std::vector<std::string> names;
  for (const Conventions& edition : editions()) {
    if (edition.is_course) {
      names.emplace_back(edition.name);
    }
  }
  return listed(names, "or");
}

}  // namespace nr
