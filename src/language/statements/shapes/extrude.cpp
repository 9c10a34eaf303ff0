#include "language/statements/leaves.h"
#include "language/statements/shapes/lists.h"
#include "scene/shapes/extrusion.h"

namespace nr {
namespace {

struct WrittenContours {
  std::vector<Contour> contours;
  std::vector<Span> places;
};

/// No Repeat can stand among fields, so an operand may also be a list of holes.
void add_holes(const Statement& field, Fields& fields, WrittenContours& written) {
  const auto add = [&](Contour hole) {
    written.contours.push_back(std::move(hole));
    written.places.push_back(field.span());
  };
  Contour single;
  for (const Listed& operand : operands_of(field, fields)) {
    if (operand.computed.value.depth() <= 2) {
      add_points(operand.parts(1), PointForm::Flat, operand, field, fields, single);
      continue;
    }
    for (const Value& points : operand.parts(2)) {
      Contour hole;
      add_points(points.items(), PointForm::Flat, operand, field, fields, hole);
      add(std::move(hole));
    }
  }
  if (!single.empty()) {
    add(std::move(single));
  }
}

/// A contour that follows `time` may shrink to a point. Returns false if the outline has.
bool drop_vanished(WrittenContours& written) {
  WrittenContours kept;
  for (std::size_t i = 0; i < written.contours.size(); ++i) {
    if (without_repeats(written.contours[i]).size() != 1) {
      kept.contours.push_back(std::move(written.contours[i]));
      kept.places.push_back(written.places[i]);
    } else if (i == 0) {
      return false;
    }
  }
  written = std::move(kept);
  return true;
}

}  // namespace

Shape read_extrusion(Fields& fields) {
  constexpr Sphere kNothing{{}, 0};
  const std::optional<Statement> outline = fields.find("outline");
  if (!outline) {
    fields.error("an Extrude needs an outline, as in outline [ [0 0] [1 0] [0 1] ]");
    return kNothing;
  }
  WrittenContours written{{read_points("outline", PointForm::Flat, fields)}, {outline->span()}};
  for (const Statement& field : fields.all()) {
    if (field.keyword() == Keyword::Hole) {
      add_holes(field, fields, written);
    }
  }
  const double depth = fields.size("depth", 1);
  if (!fields.is_sound() || depth == 0 || (fields.depends_on_time() && !drop_vanished(written))) {
    return kNothing;
  }
  auto made = checked_extrusion(std::move(written.contours), depth);
  if (const auto* fault = std::get_if<ContourFault>(&made)) {
    fields.reporter().error(written.places[fault->contour], fault->message);
    return kNothing;
  }
  return std::get<MeshShape>(std::move(made));
}

}  // namespace nr
