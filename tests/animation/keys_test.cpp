// Tracks and Keyframes, through the language.

#include <fmt/format.h>

#include <cmath>

#include "math/angle.h"
#include "support/catch.h"
#include "support/posed.h"

namespace nr::test {
namespace {

double track_at(const std::string& fields, double time) {
  return value_of(fmt::format("(f({}))", time), "Track f { " + fields + " }\n");
}

/// Where these keys take a marker at (1, 0, 0).
Point marker_at(const std::string& keys, double time) {
  return place_at("Transform { Keyframes { " + keys + " } Transform marker { Translate 1 0 0 } }",
                  "marker", time);
}

Vector on_unit_circle(double degrees) {
  return {std::cos(degrees * kPi / 180), std::sin(degrees * kPi / 180), 0};
}

TEST_CASE("animation: a track is linear, and holds its ends") {
  const std::string keys = "key 1 0  key 3 360";
  CHECK(track_at(keys, -5) == 0);
  CHECK(track_at(keys, 1.5) == Approx(90));
  CHECK(track_at(keys, 9) == 360);
  CHECK(track_at("key 2 7", 0) == 7);
}

TEST_CASE("animation: a stepped track changes at its key") {
  const std::string keys = "interpolation step  key 0 1  key 1 5  key 2 9";
  CHECK(track_at(keys, 0.999) == 1);
  CHECK(track_at(keys, 1) == 5);
  CHECK(track_at(keys, 2) == 9);
}

TEST_CASE("animation: a looping step falls on the frame that it is written for") {
  for (int frame = 0; frame < 40; ++frame) {
    CHECK(track_at("interpolation step  loop  key 0 0  key 0.1 1  key 0.2 0", frame / 10.0) ==
          frame % 2);
  }
}

TEST_CASE("animation: a looping track repeats both ways from its first key") {
  const std::string keys = "loop  key 1 0  key 2 10  key 3 0";
  CHECK(track_at(keys, 3.25) == Approx(2.5));
  CHECK(track_at(keys, 0.25) == Approx(7.5));
  CHECK(track_at(keys, 2002) == Approx(10));
}

TEST_CASE(
    "animation: a smooth track meets its keys, at one speed from each side, and stays between") {
  const std::vector<std::pair<double, double>> keys{{0, 0}, {0.2, 9}, {2, 10}, {3, 10}, {3.5, -4}};
  std::string fields = "interpolation smooth";
  for (const auto& [time, value] : keys) {
    fields += fmt::format(" key {} {}", time, value);
  }
  constexpr double kTick = 1e-6;
  for (const auto& [time, value] : keys) {
    CHECK(track_at(fields, time) == Approx(value).margin(1e-12));
    CHECK((track_at(fields, time + kTick) - value) / kTick ==
          Approx((value - track_at(fields, time - kTick)) / kTick).margin(0.01));
  }
  for (std::size_t i = 1; i < keys.size(); ++i) {
    for (int tenth = 1; tenth < 10; ++tenth) {
      const double value =
          track_at(fields, std::lerp(keys[i - 1].first, keys[i].first, tenth / 10.0));
      CHECK(value >= std::min(keys[i - 1].second, keys[i].second) - 1e-12);
      CHECK(value <= std::max(keys[i - 1].second, keys[i].second) + 1e-12);
    }
  }
}

TEST_CASE("animation: keyframes turn the short way") {
  const std::string keys = "key 0 { ZRotate 350 }  key 2 { ZRotate 10 }";
  CHECK(near(marker_at(keys, 1), {1, 0, 0}));
  CHECK(near(marker_at(keys, 0.5), on_unit_circle(-5)));
}

TEST_CASE("animation: keys of q and -q give no motion") {
  const std::string same = "key 0 { Quaternion 0 0 0.6 0.8 }  key 1 { Quaternion 0 0 -0.6 -0.8 }";
  for (const std::string manner : {"", "rotation lerp ", "interpolation smooth "}) {
    for (const double time : {0.0, 0.25, 0.5, 1.0}) {
      CHECK(near(marker_at(manner + same, time), {0.28, 0.96, 0}));
    }
  }
}

TEST_CASE("animation: slerp turns at one speed, and lerp does not") {
  const std::string keys = "key 0 { }  key 1 { ZRotate 120 }";
  CHECK(near(marker_at(keys, 0.25), on_unit_circle(30)));
  // A quarter of the way along the chord from the half angle 0 to the half angle 60.
  const double half = std::atan2(0.25 * std::sqrt(3) / 2, 0.75 + 0.25 / 2) * 180 / kPi;
  CHECK(near(marker_at("rotation lerp " + keys, 0.25), on_unit_circle(2 * half)));
}

TEST_CASE("animation: a key's move, turn and scale are each blended by themselves") {
  const std::string keys = "key 0 { }  key 1 { Translate 0 0 4  ZRotate 90  Scale 3 1 1 }";
  CHECK(near(marker_at(keys, 0.5), {std::sqrt(2), std::sqrt(2), 2}));
  CHECK(near(marker_at(keys, 7), {0, 3, 4}));
  CHECK(near(marker_at("key 0 { Scale -1 1 1 }  key 1 { Scale -3 1 1 }", 0.5), {-2, 0, 0}));
}

TEST_CASE("animation: keyframes carry a camera and a light") {
  const std::string turn = "Transform { Keyframes { key 0 { }  key 2 { YRotate 120 } } ";
  const std::string camera = "PerspectiveCamera { center 0 0 5  lookAt 0 0 0 }";
  const std::string light = "DirectionalLight { direction 0 0 -1 }";
  const auto picture = [](const std::string& text, double time) {
    return picture_of(scene_of(text + " Box { }", {time, {}}));
  };
  for (const auto& [moved, still] : {std::pair{camera, light}, {light, camera}}) {
    const std::string keyed = fmt::format("{}{} }} {}", turn, moved, still);
    const Picture wanted =
        picture(fmt::format("Transform {{ YRotate 60 {} }} {}", moved, still), 0);
    CHECK(pixels_differing(picture(keyed, 1), wanted, 1) == 0);
    CHECK(pixels_differing(picture(keyed, 0), wanted, 1) > 0);
  }
}

TEST_CASE("animation: a key with shear, or out of order, is an error at that key") {
  CHECK_THAT(
      messages_of("Transform { Keyframes { key 0 { }\nkey 1 { Scale 2 1 1  ZRotate 30 } } }"),
      holds("scene.txt:2:") && holds("error: this key has shear"));
  CHECK_THAT(messages_of("Track f { key 2 0\nkey 1 0 } Sphere { radius (1 + f(0)) }"),
             holds("scene.txt:2:") && holds("this key is at 1, and the one before it at 2"));
}

}  // namespace
}  // namespace nr::test
