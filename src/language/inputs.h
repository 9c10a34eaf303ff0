#pragma once

#include <map>
#include <optional>
#include <string>

#include "scene/value.h"

namespace nr {

/// All that a scene is a function of.
struct Inputs {
  double time = 0;  ///< Seconds.
  /// Those that override the file's. A string for a Param of another kind is read as a literal.
  std::map<std::string, Value> parameters;

  bool operator==(const Inputs&) const = default;
};

/// Reads a number, or a list of numbers, strings and lists. Returns none for any other text.
std::optional<Value> parse_literal(std::string_view text);

}  // namespace nr
