#include "scene/graph/measure.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("curves: a surface of revolution faces out, whichever way its profile runs") {
  // Halfway along, at y = 1.5, the curve is at x = (1 + 3 * 3 + 3 * 3 + 1) / 8.
  const std::string controls =
      GENERATE("[1 0 0] [3 1 0] [3 2 0] [1 3 0]", "[1 3 0] [3 2 0] [3 1 0] [1 0 0]",
               "[-1 0 0] [-3 1 0] [-3 2 0] [-1 3 0]");
  Probe probe("RevSurface { profile BezierCurve { controls " + controls + " } }");
  for (const Vector side : {Vector{1, 0, 0}, Vector{0, 0, -1}, Vector{-0.6, 0, 0.8}}) {
    const Hit hit = probe.must_hit(Point{0, 1.5, 0} + 10 * side, -side);
    CHECK(hit.t == Approx(7.5).margin(1e-3));
    CHECK(near(hit.shading, side, 1e-3));
    CHECK(dot(hit.outward, side) > 0.999);
  }
  CHECK_FALSE(probe.hit({0, 9, 0}, {0, -1, 0}));
}

TEST_CASE("curves: a corner between two pieces stays sharp, and the axis closes the surface") {
  Probe probe(
      "RevSurface { profile BezierCurve { controls [0 2 0] [0 2 0] [1 2 0] [1 2 0] [1 1.5 0] [1 "
      "0.5 0] [1 0 0] } }");
  CHECK(near(probe.must_hit({0.99, 5, 0}, {0, -1, 0}).shading, {0, 1, 0}));
  CHECK(near(probe.must_hit({5, 1.99, 0}, {-1, 0, 0}).shading, {1, 0, 0}));
  CHECK(probe.must_hit({0, 5, 0}, {0, -1, 0}).t == Approx(3));
  CHECK(exact_size(*probe.scene().root).area == Approx(5 * 3.14159).epsilon(1e-3));
}

TEST_CASE("curves: a B-spline is unclamped, and a curve alone is a thin tube") {
  // It runs from (p0 + 4 p1 + p2) / 6, through (p0 + 23 p1 + 23 p2 + p3) / 48.
  Probe probe("BsplineCurve { controls [0 0 0] [6 6 0] [12 6 0] [18 0 0] }");
  CHECK(probe.must_hit({9, 10, 0}, {0, -1, 0}).t == Approx(10 - 5.75 - 0.02).margin(1e-4));
  CHECK(probe.must_hit({6, 5, 10}, {0, 0, -1}).t == Approx(10 - 0.02).margin(1e-4));
  CHECK_FALSE(probe.hit({5.9, 10, 0}, {0, -1, 0}));
}

}  // namespace nr::test
