#include "formats/obj/polygon.h"

#include "math/angle.h"
#include "support/catch.h"
#include "support/dice.h"

namespace nr::test {
namespace {

/// The corners lie in the xy plane. A triangle that overlaps another, or is flipped, adds area.
void check_covered_once(const std::vector<Point>& corners) {
  double outline = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    outline += cross(corners[i - 1] - corners[0], corners[i] - corners[0]).z;
  }
  const auto triangles = triangulate(corners);
  double covered = 0;
  for (const auto& [a, b, c] : triangles) {
    covered += length(cross(corners[b] - corners[a], corners[c] - corners[a]));
  }
  CHECK(triangles.size() == corners.size() - 2);
  CHECK(covered == Approx(std::abs(outline)).epsilon(1e-9));
}

Point at_angle(double degrees, double radius) {
  return {radius * std::cos(radians(degrees)), radius * std::sin(radians(degrees)), 0};
}

}  // namespace

TEST_CASE("formats: a comb and a spiral of 40,000 corners are covered once") {
  std::vector<Point> comb;
  for (int tooth = 0; tooth < 10'000; ++tooth) {
    const double x = 2.0 * tooth;
    comb.insert(comb.end(), {{x, 1, 0}, {x, 9, 0}, {x + 1, 9, 0}, {x + 1, 1, 0}});
  }
  comb.insert(comb.end(), {{19'999, 0, 0}, {0, 0, 0}});
  check_covered_once(comb);

  std::vector<Point> spiral(40'000);
  for (std::size_t i = 0; i < spiral.size() / 2; ++i) {
    const auto degrees = static_cast<double>(i);
    spiral[i] = at_angle(degrees, 1.5 + degrees / 360);
    spiral[spiral.size() - 1 - i] = at_angle(degrees, 1 + degrees / 360);
  }
  check_covered_once(spiral);
}

TEST_CASE("formats: random jagged faces are covered once") {
  Dice dice(1);
  for (int count = 4; count < 200; ++count) {
    std::vector<Point> corners;
    corners.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      corners.push_back(at_angle(360.0 * i / count, dice.between(0.1, 1)));
    }
    check_covered_once(corners);
  }
}

TEST_CASE("formats: a face may reach a hole by a slit, and repeat a corner") {
  const std::vector<Point> outside{{0, 0, 0}, {2, 0, 0}, {4, 0, 0},
                                   {4, 4, 0}, {4, 4, 0}, {0, 4, 0}};
  std::vector<Point> frame = outside;
  frame.insert(frame.end(), {{0, 0, 0}, {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}});
  check_covered_once(outside);
  check_covered_once(frame);
}

TEST_CASE("formats: a face that crosses itself still gives all its triangles") {
  Dice dice(2);
  std::vector<Point> scribble(500);
  for (Point& corner : scribble) {
    corner = {dice.between(0, 1), dice.between(0, 1), 0};
  }
  CHECK(triangulate(scribble).size() == 498);
}

}  // namespace nr::test
