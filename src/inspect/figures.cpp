#include "inspect/figures.h"

#include <fmt/format.h>

#include "scene/graph/path.h"

namespace nr {
namespace {

std::string figure_beside(double value, double largest) {
  return figure(std::abs(value) < 1e-12 * largest ? 0 : value);
}

}  // namespace

std::string figure(double value) {
  return fmt::format("{:.7g}", value + 0.0);  // Adding zero turns -0 into 0.
}

std::string figures(Vector triple) {
  const double largest = magnitude(triple);
  return fmt::format("({}, {}, {})", figure_beside(triple.x, largest),
                     figure_beside(triple.y, largest), figure_beside(triple.z, largest));
}

std::string place_text(const Node& node) {
  const Span& span = node.span();
  return span.file != nullptr
             ? fmt::format("{}:{}", span.file->path().filename().string(), span.line())
             : "";
}

std::string route_text(const Node& root, const Route& route) {
  const Node* node = &root;
  for (const std::uint32_t index : route) {
    node = node->children()[index].node.get();
  }
  const std::string path = path_of(root, route);
  return path != "/" ? path : fmt::format("the {} at {}", kind_of(*node), place_text(*node));
}

std::string matrix_text(const Affine& matrix, std::string_view indent) {
  const std::array<double, 16> all = entries(matrix);
  std::string text;
  for (std::size_t row = 0; row < 4; ++row) {
    const double largest = magnitude(Vector{all[4 * row], all[4 * row + 1], all[4 * row + 2]});
    text += indent;
    for (std::size_t column = 0; column < 4; ++column) {
      text += fmt::format("{:>13}", figure_beside(all[4 * row + column], largest) + " ");
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace nr
