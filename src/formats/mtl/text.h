// Parses the lines of an MTL file, as modelling tools write them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "scene/materials/material.h"

namespace nr {

struct MtlMap {
  std::string path;
  Span place;
  TextureMapping mapping;
  double strength = 1;  ///< A normal map's `-bm`.
};

/// Holds one `newmtl`'s values, by keyword as the format spells it, such as "Kd" or "map_Kd".
struct MtlEntry {
  std::string name;
  Span place;
  std::map<std::string_view, Color> values;  ///< One number is a grey.
  std::map<std::string_view, MtlMap> maps;

  std::optional<Color> color(std::string_view keyword) const;
  std::optional<double> number(std::string_view keyword) const;
  /// Returns null if the entry has no such map.
  const MtlMap* map(std::string_view keyword) const;
};

struct MtlText {
  std::vector<MtlEntry> entries;  ///< The first has no name, and holds what no `newmtl` precedes.
  bool is_from_blender = false;
};

MtlText read_mtl_text(const SourceFile& file, Diagnostics& warnings);

}  // namespace nr
