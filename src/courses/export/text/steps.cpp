#include "courses/export/text/steps.h"

#include "courses/export/text/numbers.h"

namespace nr {

std::string steps_text(const Factors& factors, const Dialect& dialect) {
  std::string text;
  const auto add = [&](std::string_view word, std::string_view in_nodes, auto value, auto idle) {
    if (value != idle) {
      const std::string numbers = plain_text(value);
      text += fmt::format("{}{} {}", text.empty() ? "" : "  ", dialect.either(word, in_nodes),
                          dialect.braces_steps ? "{ " + numbers + " }" : numbers);
    }
  };
  const auto add_turn = [&](Vector angles) {
    add("ZRotate", "z_rotate", angles.z, 0.0);
    add("YRotate", "y_rotate", angles.y, 0.0);
    add("XRotate", "x_rotate", angles.x, 0.0);
  };
  add("Translate", "translate", factors.translation, Vector{});
  add_turn(factors.outer_turn);
  add("Scale", "scale", factors.scale, Vector{1, 1, 1});
  add_turn(factors.inner_turn);
  return text;
}

}  // namespace nr
