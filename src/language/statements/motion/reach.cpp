#include "language/statements/motion/reach.h"

#include <fmt/format.h>

#include <cmath>

namespace nr {
namespace {

Quaternion read_orientation(Fields& fields, const Statement& field) {
  const Vector axis{fields.operand(field, 0), fields.operand(field, 1), fields.operand(field, 2)};
  const double w = fields.operand(field, 3);
  const double size = std::hypot(length(axis), w);
  if (size == 0) {
    fields.error(Keyword::Orientation, "a quaternion cannot be zero; no rotation is 0 0 0 1");
  }
  return {axis.x / size, axis.y / size, axis.z / size, w / size};
}

}  // namespace

std::optional<ReachRequest> read_reach(Fields fields) {
  const Statement& block = fields.block();
  IkGoal goal;
  goal.target = fields.point(Keyword::Target, {});
  if (fields.has(Keyword::Pole)) {
    goal.pole = fields.point(Keyword::Pole, {});
  }
  if (const std::optional<Statement> field = block.field(Keyword::Orientation)) {
    goal.orientation = read_orientation(fields, *field);
  }
  if (!block.contains(Keyword::Effector) || !block.contains(Keyword::Target)) {
    fields.error(
        fmt::format("this Reach has no '{}'; write both, as in "
                    "Reach {{ effector hand  target 1 1 0 }}",
                    block.contains(Keyword::Target) ? "effector" : "target"));
  }
  const std::optional<Statement> effector = block.field(Keyword::Effector);
  if (!effector || !fields.has(Keyword::Target) || !fields.is_sound()) {
    return std::nullopt;
  }
  return ReachRequest{block, *effector, goal, fields.dependencies()};
}

}  // namespace nr
