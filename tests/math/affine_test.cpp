#include "math/bounds.h"
#include "math/noise.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("math: rotations are right-handed, and exact at quarter turns") {
  CHECK(rotation({0, 0, 1}, 90) * Vector{1, 0, 0} == Vector{0, 1, 0});
  CHECK(rotation({1, 0, 0}, 90) * Vector{0, 1, 0} == Vector{0, 0, 1});
  CHECK(rotation({0, 1, 0}, -270) * Vector{0, 0, 1} == Vector{1, 0, 0});
  CHECK(near(rotation(Quaternion{1, 1, 1, 1}) * Vector{1, 0, 0}, {0, 1, 0}));
}

TEST_CASE("math: a matrix times its inverse changes nothing, at any scale") {
  Dice dice(1);
  const double scale = GENERATE(1e-120, 1e-6, 1.0, 1e120);
  const Affine m{{scale * dice.vector(1), scale * dice.vector(1), scale * dice.vector(1)},
                 scale * dice.vector(1)};
  CHECK_FALSE(is_singular(m));
  CHECK(near(inverse(m).value() * (m * Point{1, 2, 3}), {1, 2, 3}, 1e-12));
}

TEST_CASE("math: a flat matrix is singular, even when rounding hides it") {
  CHECK(is_singular(scaling({1, 0, 1})));
  CHECK(is_singular({{{{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 0.9}}}, {}}));
  CHECK_FALSE(is_singular(scaling({1e9, 1e-9, 1})));
}

TEST_CASE("math: an extent does not grow as it is turned again and again") {
  Extent extent = extent_of({{-1, -1, -1}, {1, 1, 1}});
  for (int i = 0; i < 1000; ++i) {
    extent = rotation(unit(Vector{1, 2, 3}), 40) * extent;
  }
  CHECK(extent.box.max.x == Approx(std::sqrt(3)));
}

TEST_CASE("math: noise has the value that Perlin's reference code gives") {
  CHECK(perlin_noise({3.14, 42, 7}) == Approx(0.13691995878400012).epsilon(1e-12));
  CHECK(perlin_noise({-3, 4, 1e18}) == 0);
}

}  // namespace nr::test
