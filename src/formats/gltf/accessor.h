// Reads a glTF accessor's numbers, which may be strided, normalised or sparse.
#pragma once

#include "formats/gltf/document.h"

namespace nr {

/// Holds an accessor's numbers, all of which are finite.
struct Accessed {
  std::size_t count = 0;
  std::size_t width = 1;
  std::vector<double> numbers;

  double at(std::size_t item, std::size_t part = 0) const { return numbers[item * width + part]; }
  Vector vector(std::size_t item) const { return {at(item, 0), at(item, 1), at(item, 2)}; }
};

struct AccessorShape {
  std::size_t least_width = 1;
  std::size_t most_width = least_width;
  std::optional<std::size_t> count = std::nullopt;
};

/// `where` is the place in the JSON that names the accessor.
Accessed read_accessor(GltfDocument& document, int index, const AccessorShape& shape,
                       const std::string& where);

/// Checks that a number is an index into a list of `count` things, such as "vertices".
std::uint32_t checked_index(const GltfDocument& document, double number, std::size_t count,
                            std::string_view things, const std::string& where);

}  // namespace nr
