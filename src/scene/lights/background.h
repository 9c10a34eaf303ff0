#pragma once

#include <memory>
#include <optional>

#include "image/cube_map.h"
#include "scene/fields.h"

namespace nr {

struct Background {
  std::optional<Color> color;
  std::optional<Color> ambient;
  std::shared_ptr<const CubeMap> cube_map = nullptr;  ///< If set, this hides `color`.
};

inline Background read_background_colors(FieldReader& fields) {
  const auto if_given = [&](FieldName name) {
    return fields.has(name) ? std::optional(fields.color(name, {})) : std::nullopt;
  };
  return {if_given("color"), if_given("ambientLight")};
}

}  // namespace nr
