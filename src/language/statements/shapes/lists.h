// Fields that take lists of points, or of other lists.
#pragma once

#include "language/statements/fields.h"

namespace nr {

/// What a point may be written as.
enum class PointForm {
  Space,        ///< [x y z]
  SpaceOrFlat,  ///< [x y z] or [x y]
  Flat,         ///< [x y] or [x y 0]
};

/// One operand of a field.
struct Listed {
  Computed computed;
  Span span;

  /// Returns its items if it nests deeper than `depth`, and else the value itself, unless that is
  /// an empty list.
  std::span<const Value> parts(int depth) const;
};

std::vector<Listed> operands_of(const Statement& field, Fields& fields);

/// Adds `values`, which are parts of `operand`, as points. Reports the first that is none.
void add_points(std::span<const Value> values, PointForm form, const Listed& operand,
                const Statement& field, Fields& fields, std::vector<Point>& points);

/// Each operand is a point, or a list of them. A missing field has none.
std::vector<Point> read_points(FieldName name, PointForm form, Fields& fields);

}  // namespace nr
