#pragma once

#include <memory>
#include <optional>

#include "image/cube_map.h"
#include "image/texture.h"
#include "scene/fields.h"

namespace nr {

struct Background {
  std::optional<Color> color;
  std::optional<Color> ambient;
  std::shared_ptr<const CubeMap> cube_map = nullptr;  ///< If set, this hides `color`.
  std::optional<Color> horizon = std::nullopt;   ///< If set, `color` is the colour straight up.
  std::shared_ptr<const Texture> map = nullptr;  ///< A latitude-longitude picture hides all else.
  double strength = 1;                           ///< This multiplies either map.
};

/// The caller reads the maps, which are files.
inline Background read_background_colors(FieldReader& fields) {
  const auto if_given = [&](FieldName name) {
    return fields.has(name) ? std::optional(fields.color(name, {})) : std::nullopt;
  };
  return {.color = if_given("color"),
          .ambient = if_given("ambientLight"),
          .horizon = if_given("horizon"),
          .strength = fields.length("strength", 1)};
}

}  // namespace nr
