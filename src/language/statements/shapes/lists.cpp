#include "language/statements/shapes/lists.h"

#include <fmt/format.h>

#include "base/text.h"

namespace nr {
namespace {

std::optional<Point> point_from(const Value& value, PointForm form) {
  const std::span<const Value> items = value.items();
  const bool has_size = items.size() == 3 || (items.size() == 2 && form != PointForm::Space);
  if (!has_size || !std::ranges::all_of(items, &Value::is_number)) {
    return std::nullopt;
  }
  const Point point{items[0].number(), items[1].number(), items.size() > 2 ? items[2].number() : 0};
  return form != PointForm::Flat || point.z == 0 ? std::optional(point) : std::nullopt;
}

std::string points_wanted(PointForm form, bool is_item, std::size_t index, const Value& bad) {
  const bool is_flat = form == PointForm::Flat;
  if (is_flat && point_from(bad, PointForm::Space)) {
    return fmt::format("points in the xy plane, and {} is not in it", text_of(bad));
  }
  const int size = is_flat ? 2 : 3;
  return is_item ? fmt::format("points of {} numbers, and item {} is {}", size, index, kind_of(bad))
                 : fmt::format("points; a point needs {} numbers, as in {}", size,
                               is_flat ? "[ 1 2 ]" : "[ 1 2 0 ]");
}

}  // namespace

std::span<const Value> Listed::parts(int depth) const {
  const Value& value = computed.value;
  const bool is_empty = value.is_list() && value.items().empty();
  return value.depth() > depth || is_empty ? value.items() : std::span(&value, 1);
}

std::vector<Listed> operands_of(const Statement& field, Fields& fields) {
  std::vector<Listed> operands;
  for (std::size_t i = 0; i < field.operands().size(); ++i) {
    if (Computed computed = fields.value_of(field, i); computed.value.is_known()) {
      fields.calculator().add_steps(static_cast<std::int64_t>(computed.value.size()));
      operands.push_back({std::move(computed), field.operand_span(i)});
    }
  }
  return operands;
}

void add_points(std::span<const Value> values, PointForm form, const Listed& operand,
                const Statement& field, Fields& fields, std::vector<Point>& points) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<Point> point = point_from(values[i], form);
    if (!point) {
      const bool is_item = &values[i] != &operand.computed.value;
      fields.calculator().report_kind(operand.computed, operand.span, quote(field.word()),
                                      points_wanted(form, is_item, i, values[i]));
      return fields.give_up();
    }
    points.push_back(*point);
  }
}

std::vector<Point> read_points(FieldName name, PointForm form, Fields& fields) {
  std::vector<Point> points;
  if (const std::optional<Statement> field = fields.find(name)) {
    for (const Listed& operand : operands_of(*field, fields)) {
      if (fields.is_sound()) {
        add_points(operand.parts(1), form, operand, *field, fields, points);
      }
    }
  }
  return points;
}

}  // namespace nr
