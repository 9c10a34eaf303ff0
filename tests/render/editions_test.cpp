// How each later course draws, against values worked on paper.
#include <fmt/format.h>

#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "job/load.h"
#include "render/lens.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

/// Where the ray of the top left pixel of a 4 x 2 picture crosses the plane z = -1.
Vector corner_ray(const std::string& edition, const std::string& up = "0 1 0") {
  Job job;
  job.size = {4, 2};
  const View view = view_of(
      job, scene_of(fmt::format("Edition {} PerspectiveCamera {{ angle 90 up {} }}", edition, up)));
  RayPacket packet;
  packet.active = 1;
  const Lens lens(view);
  lens.aim({{0.5}}, {{0.5}}, packet);
  const Offset back = lens.place_of(packet.rays[0].at(3)).value();
  CHECK(near(Vector{back.x, back.y, 0}, {0.5, 0.5, 0}));
  return packet.rays.direction[0] / -packet.rays.direction[0].z;
}

/// A floor at y = 0, seen from straight above.
Color floor_color(const std::string& edition, const std::string& rest, int bounces = 0) {
  Job job;
  job.bounces = bounces;
  return middle_color("Edition " + edition +
                          " PerspectiveCamera { center 0 1 0  direction 0 -1 0  up 0 0 -1 } " +
                          rest + " Plane { }",
                      job);
}

std::string flat_picture(Color color, FileFormat format) {
  Picture picture(1, 1);
  picture.set(0, 0, color);
  return encode_picture(picture, format);
}

}  // namespace

TEST_CASE("editions: each course sends a pixel's ray its own way") {
  CHECK(near(corner_ray("aalto"), {-0.75, 0.25, -1}));
  CHECK(near(corner_ray("mit2012-a4"), {-1, 1, -1}));
  CHECK(near(corner_ray("tsinghua"), {-1, 0, -1}));
  // This `up` is 2 long, and leans along the view.
  const std::string tilted = "0 1.2 -1.6";
  CHECK(near(corner_ray("mit2012-a5", tilted), {-1, 1, -1}));
  CHECK(near(corner_ray("mit2016", tilted), Vector{-1, 1.2, -2.6} / 2.6));
  CHECK(near(corner_ray("gloo", tilted), Vector{-1, 0.6, -1.8} / 1.8));
  CHECK(near(corner_ray("tsinghua", tilted), {-1.2, 0, -1}));
}

TEST_CASE("editions: falloff, highlights and mirrors are each course's own") {
  const std::string lamp = "PointLight { position 0 2 0  falloff 0.5 } Material { }";
  CHECK(near(floor_color("mit2012-a5", lamp), grey(1.0 / 3)));
  CHECK(near(floor_color("mit2016", lamp), grey(0.5)));

  const std::string gloss =
      "Background { color 0 0 1 } Material { diffuseColor 0 0 0 specularColor 0.5 0.5 0.5 ";
  const std::string slant = "DirectionalLight { direction 3 -4 0  color 1 0 0 } " + gloss;
  CHECK(near(floor_color("mit2012-a4", slant + "shininess 2 }", 1), {0.32, 0, 0}));
  CHECK(near(floor_color("mit2012-a5", slant + "shininess 2 }", 1), {0, 0, 0.5}));
  CHECK(near(floor_color("mit2016", slant + "shininess 2 }", 1), {0.32, 0, 0.5}));
  CHECK(near(floor_color("aalto", slant + "}", 1), {0.4, 0, 0}));
  // With no shininess the exponent is 0, and even a light from below adds its highlight.
  const std::string below = "DirectionalLight { direction 0 1 0 } " + gloss + "}";
  CHECK(near(floor_color("gloo", below), grey(0.5)));
  CHECK(near(floor_color("aalto", below), {}));
  CHECK(near(floor_color("tsinghua", "Material { }"), {}));
  CHECK(near(floor_color("mit2016", "Material { }"), grey(1)));
}

TEST_CASE("editions: Fresnel glass shares its colour between the mirror and the refracted ray") {
  // Head on, ((3 - 1) / (3 + 1))^2 is reflected, to the blue sky. The rest goes on to red.
  const std::string scene =
      "Background { color 0 0 1 } Material { diffuseColor 1 0 0 } Plane { offset -1 } "
      "Material { diffuseColor 0 0 0  specularColor 0.8 0.8 0.8  refractionIndex ";
  CHECK(near(floor_color("mit2012-a5", scene + "3 }", 1), {0.6, 0, 0.2}));
  CHECK(near(floor_color("mit2012-a5", scene + "0 }", 1), {0, 0, 0.8}));
}

TEST_CASE(
    "editions: a Noise inside a material blends two colours, but not for 2012's ambient light") {
  const std::string veins =
      "Material { diffuseColor 0 1 0  Noise { color 1 0 0  color 0 0 1 } } "
      "Background { ambientLight 0.2 0.2 0.2 } DirectionalLight { }";
  CHECK(near(floor_color("mit2012-a5", veins), {0.5, 0.2, 0.5}));
  CHECK(near(floor_color("native", veins), {0.6, 0, 0.6}));
}

TEST_CASE("editions: a course makes a mesh's normals with its own weights") {
  const Sandbox box;
  // At the origin, a face of area 2 faces +y, and one of area 0.5 faces +x.
  box.write("m.obj",
            "v 0 0 0\nv 0 0 2\nv 2 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 1\nf 1//1 2//1 3//1\nf 1 4 5\n");
  const auto normal_in = [&](const std::string& edition) {
    return Probe(scene_of("Edition " + edition + " TriangleMesh { obj_file m.obj }", {},
                          box / "s.txt"))
        .must_hit({1e-8, 5, 1e-8}, {0, -1, 0})
        .shading;
  };
  CHECK(near(normal_in("mit2012-a4"), unit(Vector{1, 4, 0})));
  CHECK(near(normal_in("mit2016"), unit(Vector{1, 1, 0})));
  CHECK(near(normal_in("mit2012-a5"), {0, 1, 0}));
  CHECK(near(normal_in("tsinghua"), {0, 1, 0}));
}

TEST_CASE("editions: a course's texel replaces the colour, with no half-texel shift") {
  const Sandbox box;
  box.write("t.ppm", "P3 2 1 255  255 0 0  0 0 255\n");
  box.write("m.obj", "v -1 0 1\nv 1 0 1\nv 0 0 -1\nvt 0.125 0\nf 1/1 2/1 3/1\n");
  Job job;
  job.size = {1, 1};
  const Scene scene = scene_of(
      "Edition mit2012-a4 PerspectiveCamera { center 0 1 0  direction 0 -1 0  up 0 0 -1 } "
      "Material { diffuseColor 0 0 0  texture t.ppm } TriangleMesh { obj_file m.obj }",
      {}, box / "s.txt");
  CHECK(near(picture_of(scene, job, {.is_float = true}).stored(0, 0), {0.75, 0, 0.25}));
}

TEST_CASE("editions: a cube map shows each face in its direction, in native too") {
  const Sandbox box;
  const std::array<std::string, 6> directions{"1 0 0",  "-1 0 0", "0 1 0",
                                              "0 -1 0", "0 0 1",  "0 0 -1"};
  const std::array<std::string, 6> names{"right.png", "left.bmp",  "up.tga",
                                         "DOWN.PNG",  "front.png", "back.png"};
  const auto color_of = [](std::size_t i) { return grey(static_cast<double>(i) / 5); };
  for (std::size_t i = 0; i < 6; ++i) {
    box.write("sky/" + names[i], flat_picture(color_of(i), file_format_of(names[i])));
  }
  for (std::size_t i = 0; i < 6; ++i) {
    const Scene scene = scene_of(
        "Background { cubeMap sky/ } PerspectiveCamera { direction " + directions[i] + " }", {},
        box / "s.txt");
    CHECK(near(picture_of(scene).stored(9, 9), color_of(i)));
  }
}

TEST_CASE("editions: -filter blurs a threefold picture with the course's five taps") {
  const Sandbox box;
  // The white covers the first 6 of 12 fine columns. Pixel 2 has columns 6 to 8, and its taps reach
  // the white from 6 (0.1201 + 0.2339) and from 7 (0.1201), out of 3 * 1.0011.
  box.write("s.txt",
            "PerspectiveCamera { center 0 0 1 } Background { color 0 0 0 } Material { } Box { min "
            "-9 -9 -1  max 0 9 0 }");
  REQUIRE(box.nestray("--edition mit2012-a5 -input s.txt -size 4 4 -filter -output f.png").status ==
          0);
  const Picture picture = read_picture(box / "f.png");
  CHECK(255 * picture.stored(2, 1).r == Approx(40));
  CHECK(255 * picture.stored(1, 0).r == Approx(214));
  CHECK(255 * picture.stored(0, 3).r == Approx(255));
}

TEST_CASE("editions: depth and normal pictures, sizes and test pictures are each course's own") {
  const Sandbox box;
  box.write("assets/assignment4/s.txt",
            "PerspectiveCamera { center 0 0 5  width 5  height 3 } Material { } Sphere { }");
  REQUIRE(box.nestray("--edition mit2016 -input s.txt -specular -depth 3 8 d.png -normals n.png")
              .status == 0);
  const Picture normals = read_picture(box / "n.png");
  REQUIRE(normals.width() == 5);
  CHECK(near(255 * normals.stored(2, 1), {127, 127, 255}));
  CHECK(near(255 * normals.stored(0, 0), grey(127)));
  CHECK(near(255 * read_picture(box / "d.png").stored(2, 1), grey(51)));

  box.write("empty.txt", "OrthographicCamera { }");
  box.nestray("--edition aalto -input empty.txt -size 3 6 -output g.png -show_progress");
  CHECK(near(read_picture(box / "g.png").stored(2, 1), {1, 0.2, 1}));
}

TEST_CASE("render: a smooth mesh has no stepped shadow at the edge of its light") {
  // This side of the roof faces away from the light, but near the ridge its blended normal does
  // not.
  const Sandbox box;
  box.write(
      "m.obj",
      "v 0 1 1\nv 0 1 -1\nv 0.7071 0.7071 0\nv -0.7071 0.7071 0\nvn 0 1 0\nvn 1 1 0\nvn -1 1 0\n"
      "f 1//1 3//2 2//1\nf 1//1 2//1 4//3\n");
  Job job;
  job.size = {1, 1};
  const Scene scene = scene_of(
      "OrthographicCamera { center 0.1 5 0  direction 0 -1 0 } DirectionalLight { direction 1 -0.2 "
      "0 } "
      "Material { } TriangleMesh { obj_file m.obj }",
      {}, box / "s.txt");
  const Color shadowed = picture_of(scene, job, {.is_float = true}).stored(0, 0);
  job.shadows = false;
  CHECK(shadowed.r > 0.05);
  CHECK(shadowed == picture_of(scene, job, {.is_float = true}).stored(0, 0));
}

}  // namespace nr::test
