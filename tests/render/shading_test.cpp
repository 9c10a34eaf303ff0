// One pixel at a time, against sums worked out on paper.

#include "image/codecs/encode.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kFromAbove = "OrthographicCamera { center 0 5 0  direction 0 -1 0  size 1 }\n";
const std::string kAslant = "PerspectiveCamera { center 0 1 1  lookAt 0 0 0 }\n";
/// 60 degrees from the vertical.
const std::string kLowSun = "DirectionalLight { direction (sqrt(3)) -1 0 }\n";

Job with_bounces(int bounces) {
  Job job;
  job.bounces = bounces;
  job.shadows = true;
  return job;
}

}  // namespace

TEST_CASE("render: ambient, diffuse, emitted light and each edition's highlight add up") {
  const std::string text = kFromAbove + kLowSun + R"(Background { ambientLight 0.1 0.1 0.1 }
    Material { diffuseColor 1 0 0  specularColor 0 1 0  exponent 2  emissiveColor 0 0 0.25 }  Plane { })";
  // The half vector is 30 degrees from the normal, and the mirrored light 60 from the eye.
  CHECK(near(middle_color(text), {0.6, 0.75, 0.25}));
  CHECK(near(middle_color("Edition mit2003 " + text), {0.6, 0.25, 0.25}));
  Job fixed;
  fixed.fades_highlights = true;
  CHECK(near(middle_color("Edition mit2004 " + text, fixed), {0.6, 0.375, 0.25}));
}

TEST_CASE("render: a point light fades by its attenuation, and a spot light at its edge") {
  CHECK(near(
      middle_color(kFromAbove + "PointLight { position 0 2 0  attenuation 1 0.5 0.5 }  Plane { }"),
      grey(0.2)));
  const auto under_spot = [](int off_axis) {
    return middle_color(kFromAbove +
                        "Material { }  Plane { }  Transform { Translate 0 2 0  ZRotate " +
                        std::to_string(off_axis) + " SpotLight { angle 80  softness 0.5 } }");
  };
  CHECK(near(under_spot(19), grey(1)));
  CHECK(near(under_spot(30), grey(0.5)));
  CHECK(near(under_spot(41), grey(0)));
}

TEST_CASE("render: each edition treats a back face and an unlit scene in its own way") {
  const std::string back =
      kFromAbove + kLowSun +
      "Background { ambientLight 0.1 0.1 0.1 }  Material { }  Plane { normal 0 -1 0 }";
  Job shade_back;
  shade_back.lights_back_faces = true;
  CHECK(near(middle_color(back), grey(0.6)));
  CHECK(near(middle_color("Edition mit2004 " + back), grey(0)));
  CHECK(near(middle_color("Edition mit2004 " + back, shade_back), grey(0.6)));
  CHECK(near(middle_color("Edition mit2003 " + back), grey(0.1)));

  const std::string dim = "Background { ambientLight 0.1 0.1 0.1 }  Material { }  Plane { }";
  CHECK(near(middle_color(kAslant + "Plane { }"), grey(0.8 * std::sqrt(0.5))));
  CHECK(near(middle_color(kAslant + dim), grey(0.1)));
  CHECK(near(middle_color("Edition mit2004 " + kAslant + dim), grey(1)));
}

TEST_CASE("render: what a shape between a point and a light lets through") {
  const auto under = [](const std::string& fields, const Job& job) {
    return middle_color(kAslant +
                            "PointLight { position 0 5 0 }  Material { }  Plane { }  Material { " +
                            fields + " }  Box { min -1 2 -1  max 1 4 1 }",
                        job);
  };
  Job no_shadows;
  no_shadows.shadows = false;
  Job tinted;
  tinted.transparent_shadows = true;
  CHECK(near(under("", {}), grey(0)));
  CHECK(near(under("", no_shadows), grey(1)));
  CHECK(near(under("castShadows off", {}), grey(1)));
  CHECK(near(under("transparentColor 1 0.5 0", {}), {1, 0.25, 0}));
  CHECK(near(under("transparentColor 1 0.5 0", tinted), {1, 0.25, 0}));
  CHECK(near(
      middle_color(kAslant + R"(PointLight { position 0 5 0 }  Plane { }  Disk { center 0 4.9 0 }
    Material { castShadows off }  Sphere { center 0 3 0 })"),
      grey(0)));
  CHECK(near(
      middle_color(kAslant +
                   "PointLight { position 0 5 0 }  Material { }  Plane { }  Plane { offset 5 }"),
      grey(1)));
}

TEST_CASE("render: each bounce adds a term, and a ray past the limit is black") {
  const std::string mirrors = kAslant + R"(Background { ambientLight 1 1 1 }
    Material { diffuseColor 0.1 0.1 0.1  reflectiveColor 0.5 0.5 0.5 }  Plane { }  Plane { offset 2 })";
  CHECK(near(middle_color(mirrors, with_bounces(0)), grey(0.1)));
  CHECK(near(middle_color(mirrors, with_bounces(2)), grey(0.175)));
  CHECK(near(middle_color(mirrors, with_bounces(1000)), grey(0.2), 1e-4));
  Job weighted = with_bounces(5);
  weighted.least_weight = 0.8;  // The colour's length is 0.87, and its square 0.75.
  CHECK(near(middle_color(mirrors, weighted), grey(0.15)));
}

TEST_CASE("render: glass bends by Snell's law, and trapped light reflects only in native") {
  const std::string glass =
      "Material { diffuseColor 0 0 0  transparentColor 1 1 1  indexOfRefraction (sqrt(2)) }\n";
  const std::string red_dot =
      "Background { color 0 0 1  ambientLight 1 1 1 }  Material { diffuseColor 1 0 0 }\n";
  // 45 degrees in air is 30 in this glass.
  CHECK(near(middle_color(kAslant + red_dot + "Sphere { center 0 (-sqrt(3)) -1  radius 0.01 }" +
                          glass + "Plane { }"),
             {1, 0, 0}));
  const std::string inside =
      "PerspectiveCamera { center 0 -1 2  lookAt 0 0 0 }" + red_dot + glass + "Plane { }";
  Job job = with_bounces(3);
  job.lights_back_faces = true;
  CHECK(near(middle_color(inside, job), {0, 0, 1}));
  CHECK(near(middle_color("Edition mit2004 " + inside, job), {0, 0, 0}));
}

TEST_CASE("render: a ray goes into and out of each solid of glass") {
  const std::string shape = GENERATE("Cylinder { }", "Cone { topRadius 0.5 }", "Capsule { }",
                                     "Box { }", "Torus { center 1 0 0 }", "Sphere { }");
  const std::string text = kFromAbove + R"(Background { color 1 1 1  ambientLight 0 0 0 }
    Material { diffuseColor 0 0 0  transparentColor 0.5 0.5 0.5  indexOfRefraction 1.5 })" +
                           shape;
  INFO(shape);
  CHECK(near(middle_color(text), grey(0.25)));
}

TEST_CASE("render: a solid texture stays in the frame where it was made current") {
  const std::string board = kFromAbove + R"(Background { ambientLight 1 1 1 }
    Material white { }  Material black { diffuseColor 0 0 0 }  Checkerboard board { material white  material black }
    Define floor { Transform { Translate 7.25 0 0  Plane { } } })";
  const auto at = [&](const std::string& x) {
    return board + "Transform { Translate " + x + " 0 -0.5  Material board  Instance floor }";
  };
  CHECK(near(middle_color(at("-0.5")), grey(1)));
  CHECK(near(middle_color(at("0.5")), grey(0)));
  CHECK(near(middle_color("Edition mit2004 " + at("0.5")), grey(1)));
}

TEST_CASE("render: the noise textures blend by their formulas") {
  const auto at = [](const std::string& kind, const std::string& fields) {
    return middle_color(kFromAbove +
                        "Background { ambientLight 1 1 1 }  Material white { }  Material black { "
                        "diffuseColor 0 0 0 }" +
                        kind +
                        " { material white  material black  Transform { Translate 3.14 42 7 } " +
                        fields + " }  Plane { }")
        .r;
  };
  const double noise = 0.136919958784;
  CHECK(at("Noise", "octaves 1") == Approx(0.5 + noise));
  CHECK(at("Marble", "octaves 1  frequency 2  amplitude 3") ==
        Approx(0.5 + 0.5 * std::sin(6.28 + 3 * noise)));
  CHECK(at("Wood", "octaves 0  frequency 1") ==
        Approx(std::pow(0.5 + std::sin(std::hypot(3.14, 7) + 2.1), 2)));
}

TEST_CASE("render: an image texture is sharp from near, and even from far") {
  const Sandbox box;
  Picture tiles(16, 16);
  for (int i = 0; i < 256; ++i) {
    tiles.set(i % 16, i / 16, grey((i % 16 < 8) == (i / 16 < 8) ? 128 / 255.0 : 0));
  }
  const std::string floor = "Background { ambientLight 1 1 1 }  Material { texture \"" +
                            box.write("t.png", encode_picture(tiles, FileFormat::Png)).string() +
                            "\" }  Plane { }\n";
  const std::string close =
      "OrthographicCamera { center 0.25 1 -0.75  direction 0 -1 0  size 0.01 }";
  CHECK(near(middle_color(floor + close), grey(128 / 255.0)));
  CHECK(near(middle_color(floor + close + "Settings { encoding srgb }"), grey(0.21586), 1e-4));

  // Every pixel here spans more than two tiles.
  const Picture distant =
      picture_of(floor + "PerspectiveCamera { center 0 200 0  direction 0.3 -0.4 -1  angle 30 }");
  for (int i = 0; i < distant.width() * distant.height(); ++i) {
    REQUIRE(distant.stored(i % distant.width(), i / distant.width()).r ==
            Approx(0.25).margin(0.03));
  }
}

}  // namespace nr::test
