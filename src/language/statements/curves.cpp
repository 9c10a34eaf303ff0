#include <fmt/format.h>

#include "base/text.h"
#include "language/statements/leaves.h"
#include "scene/shapes/curve.h"

namespace nr {
namespace {

bool is_point(const Value& value) {
  return value.items().size() == 3 && std::ranges::all_of(value.items(), &Value::is_number);
}

/// Each operand is a point, or a list of them.
std::vector<Point> read_controls(Fields& fields) {
  const std::optional<Statement> field = fields.find(Keyword::Controls);
  std::vector<Point> controls;
  for (std::size_t i = 0; field && i < field->operands().size(); ++i) {
    const Computed computed = fields.value_of(*field, i);
    const Value& value = computed.value;
    const std::span<const Value> points = value.depth() > 1 ? value.items() : std::span(&value, 1);
    const auto bad = std::ranges::find_if_not(points, is_point);
    if (bad != points.end() && value.is_known()) {
      fields.calculator().report_kind(computed, field->operand_span(i), quote(field->word()),
                                      value.depth() > 1
                                          ? fmt::format("points of 3 numbers, and item {} is {}",
                                                        bad - points.begin(), kind_of(*bad))
                                          : "points; a point needs 3 numbers, as in [ 1 2 0 ]");
      fields.give_up();
    }
    for (const Value& point : std::span(points.begin(), bad)) {
      const std::span<const Value> items = point.items();
      controls.push_back({items[0].number(), items[1].number(), items[2].number()});
    }
  }
  return controls;
}

/// Empty after an error.
Curve curve_through(const std::vector<Point>& controls, Fields& fields) {
  const bool is_bezier = fields.block().keyword() == Keyword::BezierCurve;
  if (controls.size() < 4 || (is_bezier && controls.size() % 3 != 1)) {
    fields.error(Keyword::Controls,
                 fmt::format("{} needs {} points, but has {}; they are written as in controls [ 0 "
                             "0 0 ] [ 1 0 0 ] ...",
                             fields.block().word(),
                             is_bezier ? "4, 7, 10 or any 3n + 1" : "4 or more", controls.size()));
  }
  if (!fields.is_sound()) {
    return {};
  }
  return is_bezier ? bezier_curve(controls) : bspline_curve(controls);
}

Curve read_profile(Fields& fields) {
  const std::vector<Point> controls = read_controls(fields);
  const auto off_plane =
      std::find_if(controls.begin(), controls.end(), [](Point at) { return at.z != 0; });
  if (off_plane != controls.end()) {
    fields.error(
        Keyword::Controls,
        fmt::format("a profile lies in the xy plane, but its point {} has z = {:g}; make that 0",
                    off_plane - controls.begin() + 1, off_plane->z));
  }
  if (fields.has(Keyword::Radius)) {
    fields.error(Keyword::Radius, "a profile has no radius; only a curve that stands alone does");
  }
  return curve_through(controls, fields);
}

}  // namespace

Shape read_surface_of_revolution(Fields& fields) {
  const std::optional<Statement> bezier = fields.block().field(Keyword::BezierCurve);
  const std::optional<Statement> bspline = fields.block().field(Keyword::BsplineCurve);
  if (bezier.has_value() == bspline.has_value()) {
    const bool is_reported = !bezier && (fields.block().contains(Keyword::BezierCurve) ||
                                         fields.block().contains(Keyword::BsplineCurve));
    if (!is_reported) {
      fields.error("a RevSurface has one profile, as in profile BezierCurve { controls ... }");
    }
    return Sphere{};
  }
  Fields inner = fields.inner(bezier ? *bezier : *bspline);
  Mesh mesh = revolved(read_profile(inner));
  fields.absorb(inner);
  if (mesh.triangles.empty()) {
    if (!fields.depends_on_time()) {
      fields.error("this profile sweeps out nothing, since it is one point or lies on the y axis");
    }
    return Sphere{{}, 0};
  }
  return MeshShape{std::make_shared<const Mesh>(std::move(mesh)), true, false};
}

Group read_wire(Fields& fields, SceneBuilder& builder) {
  constexpr double kUsualRadius = 0.02;
  const double radius = fields.length(Keyword::Radius, kUsualRadius);
  const std::vector<CurveSample> samples =
      samples_along(curve_through(read_controls(fields), fields));
  Group wire;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const Capsule link{samples[i - 1].point, samples[i].point, radius};
    if (is_finite(unit(link.top - link.base))) {
      wire.children.push_back({builder.add(Shape(link), {.span = fields.block().span()}), nullptr});
    }
  }
  return wire;
}

}  // namespace nr
