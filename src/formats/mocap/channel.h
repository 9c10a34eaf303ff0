#pragma once

#include <string_view>

#include "math/vector.h"

namespace nr {

/// Says what one number in a frame of motion capture does to its bone.
struct MocapChannel {
  enum class Kind { Translation, Rotation, Stretch };

  std::string_view name;
  Kind kind;
  Vector axis;
};

constexpr Vector kAlongX{1, 0, 0};
constexpr Vector kAlongY{0, 1, 0};
constexpr Vector kAlongZ{0, 0, 1};

}  // namespace nr
