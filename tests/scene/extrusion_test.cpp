#include "scene/shapes/extrusion.h"

#include "support/catch.h"
#include "support/dice.h"
#include "support/meshes.h"

namespace nr::test {
namespace {

/// Small whole coordinates give many vertical edges, and many points in a line.
Contour random_contour(Dice& dice, std::size_t points, std::size_t size, Vector offset) {
  Contour contour;
  for (std::size_t i = 0; i < points; ++i) {
    contour.push_back(
        Point{static_cast<double>(dice.pick(size)), static_cast<double>(dice.pick(size)), 0} +
        offset);
  }
  return contour;
}

/// Tries every pair of edges. Neighbours may share only the point between them.
bool any_edges_meet(const std::vector<Contour>& contours) {
  const auto lies_on = [](Point p, Point a, Point b) {
    return cross(b - a, p - a).z == 0 && dot(a - p, b - p) <= 0;
  };
  const auto parts = [](Point a, Point b, Point c, Point d) {
    return cross(b - a, c - a).z * cross(b - a, d - a).z < 0;
  };
  std::vector<std::array<const Point*, 2>> edges;
  for (const Contour& contour : contours) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      edges.push_back({&contour[i], &contour[(i + 1) % contour.size()]});
    }
  }
  for (const auto& [a, b] : edges) {
    for (const auto& [c, d] : edges) {
      if ((c != a && c != b && lies_on(*c, *a, *b)) ||
          (parts(*a, *b, *c, *d) && parts(*c, *d, *a, *b))) {
        return true;
      }
    }
  }
  return false;
}

/// Adds random points and contours for as long as the edges stay apart, and checks each try.
std::vector<Contour> grown_contours(Dice& dice) {
  std::vector<Contour> contours{{{0, 0, 0}, {14, 0, 0}, {14, 14, 0}, {0, 14, 0}}};
  for (int step = 0; step < 150; ++step) {
    std::vector<Contour> tried = contours;
    if (dice.one_in(3)) {
      tried.push_back(random_contour(dice, 3, 4, as_vector(random_contour(dice, 1, 14, {})[0])));
    } else {
      Contour& contour = tried[dice.pick(tried.size())];
      const auto at = contour.begin() + static_cast<std::ptrdiff_t>(dice.pick(contour.size()));
      contour.insert(at, random_contour(dice, 1, 7, *at - Point{3, 3, 0})[0]);
    }
    const bool meets = any_edges_meet(tried);
    REQUIRE(fill_contours(tried).clash.has_value() == meets);
    contours = meets ? contours : tried;
  }
  return contours;
}

}  // namespace

TEST_CASE("extrusion: random contours clash, or are covered once, as a slow oracle says") {
  Dice dice(GENERATE(range(0, 30)));
  const std::vector<Contour> contours = grown_contours(dice);
  const Filling filling = fill_contours(contours);
  const Mesh mesh = extruded(filling, 1);
  CHECK(is_watertight(mesh));
  for (int i = 0; i < 200; ++i) {
    const Point point{dice.between(-2, 17), dice.between(-2, 17), 0};
    REQUIRE(lids_over(mesh, point) == std::abs(winding_number(contours, point) % 2));
  }
  for (std::size_t i = 0; i < contours.size(); ++i) {
    std::vector<Contour> others = contours;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    CHECK(filling.is_hole[i] == (winding_number(others, contours[i][0]) % 2 != 0));
  }
}

TEST_CASE("extrusion: an L with two holes is closed and faces out, however it is written") {
  const std::string outline =
      GENERATE("[[0 0] [4 0] [4 2] [2 2] [2 4] [0 4]]", "[0 4] [2 4] [2 2] [4 2] [4 0] [0 0]",
               "[[0 0 0] [2 0 0] [4 0 0] [4 0 0] [4 2 0] [2 2 0] [2 4 0] [0 4 0] [0 0 0]]");
  const std::string holes = GENERATE(
      "hole [[0.5 0.5] [1.5 0.5] [1.5 1.5] [0.5 1.5]]  hole [3 0.5] [2 0.5] [2 1.5]",
      "hole [ [[0.5 1.5] [1.5 1.5] [1.5 0.5] [0.5 0.5]] [[2 0.5] [3 0.5] [2 1.5]] ]  hole []");
  const std::string text = "Extrude { " + holes + " outline " + outline + " depth 3 }";
  CHECK(is_watertight(mesh_of(text)));
  CHECK(volume_within(mesh_of(text)) == Approx(3 * (12 - 1 - 0.5)));
  Probe probe(text);
  CHECK(probe.must_hit({1, 3, 5}, {0, 0, -1}).t == Approx(2));
  CHECK_FALSE(probe.hit({1, 1, 5}, {0, 0, -1}));
  CHECK_FALSE(probe.hit({3, 3, 5}, {0, 0, -1}));
  CHECK(near(probe.must_hit({1, 1.4, 1}, {1, 0, 0}).shading, {-1, 0, 0}));
  CHECK(near(probe.must_hit({3, 3, 1}, {0, -1, 0}).outward, {0, 1, 0}));
}

TEST_CASE("extrusion: a plate with 900 round holes is right at any scale") {
  const std::string scale = GENERATE("1e-9", "1", "1e9");
  const Mesh mesh = mesh_of("Let s " + scale + R"(
      Extrude { outline (s * [[0 0] [31 0] [31 31] [0 31]])  depth s
        hole [ Repeat i 900 { [ Repeat k 12 {
          (s * [1 + i % 30 + 0.4 * cos(30 * k), 1 + floor(i / 30) + 0.4 * sin(30 * k)]) } ] } ] })");
  CHECK(is_watertight(mesh));
  // A regular dodecagon's area is 3 r^2.
  CHECK(volume_within(mesh) / std::pow(std::stod(scale), 3) == Approx(961 - 900 * 3 * 0.16));
}

}  // namespace nr::test
