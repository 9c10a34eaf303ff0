#include <fmt/format.h>

#include "base/text.h"
#include "language/statements/leaves.h"
#include "language/statements/shapes/lists.h"
#include "scene/shapes/curve.h"
#include "scene/shapes/extrusion.h"

namespace nr {
namespace {

bool is_polyline(const Fields& fields) {
  return fields.block().keyword() == Keyword::Polyline;
}

std::vector<Point> read_controls(Fields& fields) {
  return read_points(Keyword::Controls,
                     is_polyline(fields) ? PointForm::SpaceOrFlat : PointForm::Space, fields);
}

/// Empty after an error.
std::vector<CurveSample> samples_through(const std::vector<Point>& controls, Fields& fields) {
  const bool is_bezier = fields.block().keyword() == Keyword::BezierCurve;
  const std::size_t fewest = is_polyline(fields) ? 2 : 4;
  if (controls.size() < fewest || (is_bezier && controls.size() % 3 != 1)) {
    fields.error(
        Keyword::Controls,
        fmt::format("{} needs {} points, but has {}; they are written as in controls [ 0 "
                    "0 0 ] [ 1 0 0 ] ...",
                    fields.block().word(),
                    is_bezier ? "4, 7, 10 or any 3n + 1" : fmt::format("{} or more", fewest),
                    controls.size()));
  }
  if (!fields.is_sound()) {
    return {};
  }
  if (is_polyline(fields)) {
    return polyline_samples(controls);
  }
  return samples_along(is_bezier ? bezier_curve(controls) : bspline_curve(controls));
}

/// Refuses a polyline whose surface would be partly inside out.
void check_polyline_profile(const std::vector<Point>& corners, Fields& fields) {
  const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
  if (left.x < 0 && right.x > 0) {
    return fields.error(
        Keyword::Controls,
        fmt::format("this profile runs from x = {:g} to {:g}; keep it on one side of the y axis",
                    left.x, right.x));
  }
  const bool is_closed =
      corners.front() == corners.back() || (corners.front().x == 0 && corners.back().x == 0);
  const Contour contour = without_repeats(corners);
  if (is_closed && contour.size() >= 3) {
    const Filling filling = fill_contours({&contour, 1});
    if (filling.clash && filling.clash->is_crossing) {
      fields.error(Keyword::Controls, "this profile meets itself: " + clash_text(filling));
    }
  }
}

std::vector<CurveSample> read_profile(Fields& fields) {
  std::vector<Point> controls = read_controls(fields);
  // An end that was worked out, such as by a sine, may miss the axis by a rounding error.
  double size = 0;
  for (const Point control : controls) {
    size = std::max(size, magnitude(control));
  }
  for (Point& control : controls) {
    control.x = std::abs(control.x) > 0x1p-44 * size ? control.x : 0;
  }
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
  if (is_polyline(fields) && fields.is_sound() && !controls.empty()) {
    check_polyline_profile(controls, fields);
  }
  return samples_through(controls, fields);
}

}  // namespace

Shape read_surface_of_revolution(Fields& fields, SceneBuilder& builder) {
  std::vector<Statement> profiles;
  bool is_reported = false;
  for (const Keyword kind : {Keyword::BezierCurve, Keyword::BsplineCurve, Keyword::Polyline}) {
    if (const std::optional<Statement> profile = fields.block().field(kind)) {
      profiles.push_back(*profile);
    } else {
      is_reported |= fields.block().contains(kind);
    }
  }
  if (profiles.size() != 1) {
    if (!is_reported) {
      fields.error("a RevSurface has one profile, as in profile BezierCurve { controls ... }");
    }
    return Sphere{};
  }
  Fields inner = fields.inner(profiles.front());
  const std::vector<CurveSample> samples = read_profile(inner);
  fields.absorb(inner);
  // A short list makes a large mesh, so it is counted on trial before it is made.
  const std::int64_t nodes_before = builder.nodes_made();
  builder.count_triangles(fields.block().span(), std::ssize(samples) * kSegmentsAround);
  builder.rewind_count(nodes_before);
  Mesh mesh = revolved(samples);
  if (mesh.triangles.empty()) {
    if (!fields.depends_on_time()) {
      fields.error("this profile sweeps out nothing, since it is one point or lies on the y axis");
    }
    return Sphere{{}, 0};
  }
  return MeshShape{std::make_shared<const Mesh>(std::move(mesh)), true, false, "RevSurface"};
}

Group read_wire(Fields& fields, SceneBuilder& builder) {
  constexpr double kUsualRadius = 0.02;
  const double radius = fields.length(Keyword::Radius, kUsualRadius);
  return tube_along(samples_through(read_controls(fields), fields), radius, builder,
                    fields.block().span());
}

}  // namespace nr
