// Shadows on smooth meshes, and in corners.

#include <fmt/format.h>

#include "math/angle.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kCube =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
    "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5 8\n";

std::string coarse_ball() {
  constexpr int kAround = 12;
  constexpr int kDown = 7;
  std::string text;
  for (int row = 0; row <= kDown; ++row) {
    for (int i = 0; i < kAround; ++i) {
      const double ring = std::sin(kPi * row / kDown);
      const std::string point =
          fmt::format("{} {} {}", ring * std::cos(2 * kPi * i / kAround),
                      std::cos(kPi * row / kDown), ring * std::sin(2 * kPi * i / kAround));
      text += fmt::format("v {0}\nvn {0}\n", point);
    }
  }
  for (int at = 0; at < kDown * kAround; ++at) {
    const int next = at / kAround * kAround + (at + 1) % kAround;
    text += fmt::format("f {0}//{0} {1}//{1} {2}//{2} {3}//{3}\n", at + 1, next + 1,
                        next + kAround + 1, at + kAround + 1);
  }
  return text;
}

std::string mesh_in(const Sandbox& box, const std::string& obj, const std::string& smooth) {
  return fmt::format("TriangleMesh {{ obj_file \"{}\"  smooth {} }}\n",
                     box.write("m.obj", obj).string(), smooth);
}

int pixels_shadowed(const std::string& scene) {
  Job job;
  job.size = {100, 100};
  job.samples = 1;
  const Picture shadowed = picture_of(scene, job);
  job.shadows = false;
  return pixels_differing(shadowed, picture_of(scene, job), 1);
}

TEST_CASE("render: a low thing on a smooth mesh casts its shadow, under a high or a low light") {
  const Sandbox box;
  const std::string scene = mesh_in(box, kCube, "on") +
                            "Box { min -0.5 1.001 -0.5  max -0.02 1.03 0.5 }"
                            "PerspectiveCamera { center 0 5 0.1  lookAt 0 1 0.1  up 0 0 1 }";
  const std::string slope = GENERATE("1", "0.2");
  CHECK(near(middle_color(scene + "DirectionalLight { direction 1 -" + slope + " 0 }"), grey(0)));
  CHECK(middle_color(scene + "DirectionalLight { direction -1 -" + slope + " 0 }").r > 0.05);
}

TEST_CASE("render: no light reaches a smooth mesh in a closed box") {
  const Sandbox box;
  const Picture picture = picture_of(
      mesh_in(box, kCube, "on") +
      "Box { min -1.01 -1.01 -1.01  max 1.01 1.01 4 }  DirectionalLight { direction -1 -1 -0.3 }"
      "PerspectiveCamera { center 0 0 3.9  lookAt 0 0 0  angle 60 }");
  CHECK(pixels_differing(picture, Picture(picture.width(), picture.height(), {})) == 0);
}

TEST_CASE("render: a coarse smooth ball has no steps along its terminator") {
  const Sandbox box;
  const std::string light = GENERATE("-1 -0.3 -0.2", "0.4 -1 0.1", "1 0.2 0.5");
  CHECK(pixels_shadowed(mesh_in(box, coarse_ball(), "on") + "DirectionalLight { direction " +
                        light + " } PerspectiveCamera { center 0 0 5  lookAt 0 0 0  angle 26 }") ==
        0);
}

TEST_CASE("render: a ridge of a smooth terrain casts its shadow under a low sun") {
  const Sandbox box;
  std::string terrain;
  for (int i = 0; i < 12; ++i) {
    terrain += fmt::format("v {0} {1} -1\nv {0} {1} 1\n", i, i == 2 || i == 3 ? 0.9 : 0);
    terrain += i > 0 ? "f -4 -3 -1 -2\n" : "";
  }
  const auto seen_at = [&](double x) {
    return middle_color(mesh_in(box, terrain, "on") + "DirectionalLight { direction 1 -0.2 0 }" +
                        fmt::format("PerspectiveCamera {{ center {0} 5 0  lookAt {0} 0 0 }}", x));
  };
  // The shadow of its edge ends at x = 3 + 0.9 / 0.2.
  CHECK(near(seen_at(GENERATE(4.9, 6.0, 7.3)), grey(0)));
  CHECK(seen_at(7.7).r > 0.1);
}

TEST_CASE("render: a coarse smooth ball of glass has no black rim") {
  const Sandbox box;
  const std::string stage =
      "Background { color 1 1 1 }  PerspectiveCamera { center 1 2 5  lookAt 0 0 0  angle 25 }"
      "Material { transparentColor 1 1 1  indexOfRefraction 1.5 }";
  CHECK(pixels_differing(picture_of(stage + mesh_in(box, coarse_ball(), "on")),
                         picture_of(stage)) == 0);
}

TEST_CASE("render: the corners of a room are lit") {
  const Sandbox box;
  const std::array<std::string, 3> rooms{
      "Box { min -1 -1 -1  max 1 1 1 }", mesh_in(box, kCube, "off"),
      "Plane { normal 0 1 0  offset -1 }  Plane { normal 0 -1 0  offset -1 }"
      "Plane { normal 1 0 0  offset -1 }  Plane { normal -1 0 0  offset -1 }"
      "Plane { normal 0 0 1  offset -1 }"};
  const std::string room = rooms[GENERATE(0U, 1U, 2U)];
  // The corners run along the picture's diagonals, through the middles of pixels.
  CHECK(pixels_shadowed(room + "PointLight { position 0.1 0.3 0.2 }"
                               "PerspectiveCamera { center 0 0 0.9  lookAt 0 0 0  angle 120 }") ==
        0);
}

}  // namespace
}  // namespace nr::test
