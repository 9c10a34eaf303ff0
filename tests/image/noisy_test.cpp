#include "image/statistics/noisy.h"

#include <random>

#include "support/catch.h"

namespace nr::test {
namespace {

/// Each pixel is `light` times the mean of some exponential samples, whose own mean is 1.
Picture noisy_picture(Color light, int samples, unsigned seed, const PixelFormat& format) {
  std::mt19937 random(seed);
  std::gamma_distribution<double> mean(samples, 1.0 / samples);
  Picture picture(64, 64, format);
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      picture.set(x, y, mean(random) * light);
    }
  }
  return picture;
}

constexpr PixelFormat kLinearFloats{.is_float = true, .is_always_linear = true};

TEST_CASE("image: the smallest bias that a pass states is the one that would be found") {
  const Picture right = noisy_picture(grey(0.5), 16, 1, kLinearFloats);
  const Comparison same = compare_noisy(right, noisy_picture(grey(0.5), 16, 2, kLinearFloats));
  REQUIRE(same.is_same);
  // The mean's own noise is sqrt(2 / 16) / 64, or 0.55%, and the test asks for about four times
  // that.
  const double bias = same.sensitivity.value().overall;
  CHECK((bias > 0.02 && bias < 0.04));
  CHECK(!compare_noisy(right, noisy_picture(grey(0.5 + bias), 16, 2, kLinearFloats)).is_same);
  CHECK(compare_noisy(right, noisy_picture(grey(0.5 + bias / 8), 16, 2, kLinearFloats)).is_same);
  CHECK_THAT(compare_noisy(right, noisy_picture({0.6, 0.5, 0.4}, 16, 2, kLinearFloats)).reason,
             holds("more red") || holds("less blue"));
}

TEST_CASE("image: negative values count in a noisy picture's mean") {
  const auto gaussian = [](double mean, double deviation, unsigned seed) {
    std::mt19937 random(seed);
    std::normal_distribution<double> value(mean, deviation);
    Picture picture(64, 64, kLinearFloats);
    for (int i = 0; i < 64 * 64; ++i) {
      picture.set_unbounded(i % 64, i / 64, grey(value(random)));
    }
    return picture;
  };
  CHECK(compare_noisy(gaussian(0.1, 0.03, 1), gaussian(0.1, 0.3, 2)).is_same);
  CHECK(compare_noisy(gaussian(-1, 0.03, 1), gaussian(-5, 0.03, 2)).reason == "100% darker");
}

TEST_CASE(
    "image: noise in bytes is no bias under either encoding, and clipped noise cannot decide") {
  for (const Encoding encoding : {Encoding::Linear, Encoding::Srgb}) {
    const auto compared = [&](double light, double other) {
      return compare_noisy(noisy_picture(grey(light), 1000, 1, {.encoding = encoding}),
                           noisy_picture(grey(other), 3, 2, {.encoding = encoding}));
    };
    CHECK(compared(0.1, 0.1).is_same);
    CHECK(!compared(0.1, 0.13).is_same);
    CHECK_THAT(compared(0.8, 0.8).reason, holds("cannot decide"));
  }
}

TEST_CASE("image: a few fireflies pass, and neither hundreds nor a picture of nothing else do") {
  const auto with_fireflies = [](Color light, int count) {
    Picture picture = noisy_picture(light, 16, 2, kLinearFloats);
    for (int i = 0; i < count; ++i) {
      picture.set(i * 17 % 64, i * 17 / 64 * 3 % 64, grey(100));
    }
    return picture;
  };
  const Picture right = noisy_picture(grey(0.5), 16, 1, kLinearFloats);
  CHECK(compare_noisy(right, with_fireflies(grey(0.5), 6)).is_same);
  CHECK_THAT(compare_noisy(right, with_fireflies(grey(0.5), 200)).reason, holds("brighter"));
  CHECK(!compare_noisy(right, with_fireflies({}, 20)).is_same);
}

}  // namespace
}  // namespace nr::test
