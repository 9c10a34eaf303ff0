// The built-in functions of expressions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "scene/value.h"

namespace nr {

struct Function {
  static constexpr std::size_t kAny = SIZE_MAX;

  std::string_view name;
  std::string_view usage;  ///< Its arguments, as the docs write them.
  std::size_t fewest;
  std::size_t most;
  // A function of numbers works on lists item by item. `at` has neither of these, since the
  // interpreter answers it.
  double (*of_numbers)(std::span<const double> arguments) = nullptr;
  Value (*of_values)(std::span<const Value> arguments) = nullptr;
};

/// The arguments are known. Throws a BadValue or a ValueTooLarge.
Value apply_function(const Function& function, std::span<const Value> arguments);

/// Ignores letter case. Null if there is none of that name.
const Function* find_function(std::string_view name);
std::vector<std::string_view> function_names();

/// How to write here a function of C, GLSL or Python. Empty if none is known. `arguments` tells
/// their form of a function from ours of the same name.
std::string_view other_way_to_write(std::string_view name, std::size_t arguments = Function::kAny);

}  // namespace nr
