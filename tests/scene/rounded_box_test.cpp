#include "support/catch.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

/// Returns how far a point lies outside the rounded box, or a negative number inside it.
double distance_outside(const RoundedBox& rounded, Point point) {
  const auto beyond = [&](std::size_t i) {
    return std::max(
               {rounded.box.min[i] - point[i], point[i] - rounded.box.max[i], -rounded.radius}) +
           rounded.radius;
  };
  return std::hypot(beyond(0), beyond(1), beyond(2)) - rounded.radius;
}

}  // namespace

TEST_CASE("rounded box: faces, edges and corners lie where paper puts them") {
  Probe probe("Box { min -1 -2 -3  max 1 2 3  round 0.5 }");
  CHECK(probe.must_hit({5, 1, 1}, {-1, 0, 0}).t == 4);
  const Hit edge = probe.must_hit({5, 1.8, 0}, {-1, 0, 0});
  CHECK(edge.t == Approx(4.1));
  CHECK(near(edge.outward, {0.8, 0.6, 0}));
  const Hit corner = probe.must_hit({1.5, 3.5, 4.5}, {-1, -2, -2});
  CHECK(corner.t == Approx(2.5));
  CHECK(near(corner.outward, Vector{1, 2, 2} / 3));
  CHECK(probe.must_hit({0, 1.8, 0}, {1, 0, 0}).t == Approx(0.9));
  CHECK_FALSE(probe.hit({0.9, 1.9, 9}, {0, 0, -1}));
}

TEST_CASE("rounded box: at its roundest it is a ball or a capsule") {
  const RoundedBox ball{{{-1, -1, -1}, {1, 1, 1}}, 1};
  CHECK(ball.volume().value() == Approx(4 * kPi / 3));
  CHECK(ball.area() == Approx(4 * kPi));
  CHECK(ball.bounds(translation({5, 0, 0}) * rotation({0, 0, 1}, 30)).max.x == Approx(6));
  const RoundedBox slab{{{0, 0, 0}, {5, 4, 2}}, 1};
  CHECK(slab.volume().value() == Approx(3 * 2 * 2 + 5 * kPi + 4 * kPi / 3));
  CHECK(Probe("Box { min 0.1 0.1 0.1  max 0.3 0.3 9  round 0.1 }")
            .must_hit({0.26, 1, 4}, {0, -1, 0})
            .t == Approx(0.72));
}

TEST_CASE("rounded box: a ray is inside it just between its two hits") {
  Dice dice(GENERATE(range(0, 40)));
  const Vector half{dice.between(0.5, 1), dice.between(0.5, 1), 0.5};
  const Point center = dice.point(0.3);
  const RoundedBox rounded{{center - half, center + half},
                           std::array{1e-9, 0.1, 0.5}[dice.pick(3)]};
  for (int i = 0; i < 50; ++i) {
    const auto speed = [&] { return dice.one_in(4) ? 0 : dice.between(-3, 3); };
    const Ray ray{dice.point(1.2), {speed(), speed(), dice.between(1, 2)}};
    const double enter = rounded.intersect(ray, -kInfinity).t;
    const double leave = rounded.intersect(ray, std::nextafter(enter, kInfinity)).t;
    if (!std::isnan(enter)) {
      REQUIRE(std::abs(distance_outside(rounded, ray.at(enter))) < 1e-14);
      REQUIRE(std::abs(distance_outside(rounded, ray.at(leave))) < 1e-14);
    }
    for (int k = 0; k < 20; ++k) {
      const double t = dice.between(-2, 2);
      REQUIRE((distance_outside(rounded, ray.at(t)) < 0) == (t > enter && t < leave));
    }
  }
}

}  // namespace nr::test
