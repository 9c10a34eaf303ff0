#include "courses/exported.h"
#include "image/codecs/encode.h"

namespace nr::test {
namespace {

constexpr const char* kFromAbove =
    "PerspectiveCamera { center 0 5 0  direction 0 -1 0  up 0 0 -1 }\n";

/// Red, green, blue and white quarters, from the top left.
std::string quartered_png() {
  Picture picture(32, 32);
  const std::array<Color, 4> colors{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}};
  for (std::size_t y = 0; y < 32; ++y) {
    for (std::size_t x = 0; x < 32; ++x) {
      picture.set(static_cast<int>(x), static_cast<int>(y), colors[2 * (y / 16) + x / 16]);
    }
  }
  return encode_picture(picture, FileFormat::Png);
}

/// Of an odd size, so that it has a middle.
Picture unrounded_picture(const Scene& scene) {
  Job job;
  job.size = {101, 101};
  PixelFormat format;
  format.is_float = true;
  return picture_of(scene, job, format);
}

}  // namespace

TEST_CASE("export: a point light is as bright at the shapes, whichever way it fades") {
  const std::string edition = GENERATE(from_range(course_names()));
  const auto [attenuation, divisor] = GENERATE(
      table<std::string, double>({{"2 0 0", 2}, {"0 0 0.5", 8}, {"2 0 0.25", 6}, {"1 1 0.25", 9}}));
  INFO(edition << ": " << attenuation);
  const Exported copy =
      exported(std::string(kFromAbove) + "Material { }  Plane { }" +
                   "Transform { Translate 0 4 0  PointLight { attenuation " + attenuation + " } }",
               edition);
  CHECK(near(unrounded_picture(copy.scene).stored(50, 50), grey(1 / divisor), 1e-4));
}

TEST_CASE("export: a light warns only where the course cannot fade it alike") {
  const auto warns = [](const std::string& attenuation, const std::string& edition) {
    return !exported("Sphere { }  PointLight { position 0 4 0  attenuation " + attenuation + " }",
                     edition)
                .warnings.empty();
  };
  CHECK(!warns("1 1 1", "mit2004"));
  CHECK(!warns("2 0 1", "mit2012-a5"));
  CHECK(warns("2 1 0", "mit2012-a5"));
  CHECK(!warns("0 0 3", "gloo"));
  CHECK(warns("1 0 0", "gloo"));
  CHECK(!warns("2 0 0", "tsinghua"));
  CHECK(warns("0 0 3", "tsinghua"));
}

TEST_CASE("export: the headlight is written, and ambient light alone is not made white") {
  CHECK_THAT(exported(std::string(kFromAbove) + "Plane { }", "mit2004").text,
             holds("PointLight { position 0 5 0  color 1 1 1 }"));
  const Exported dim = exported(
      std::string(kFromAbove) + "Background { ambientLight 0.5 0.5 0.5 }  Plane { }", "mit2004");
  CHECK(near(unrounded_picture(dim.scene).stored(50, 50), grey(0.4)));
}

TEST_CASE("export: a solid texture stays where its instance carried it") {
  const std::string kind = GENERATE("Checkerboard", "Noise", "Marble", "Wood");
  const std::string source = std::string(kFromAbove) + R"(DirectionalLight { }
      Material red { diffuseColor 1 0 0 }  Material blue { diffuseColor 0 0 1 }
      )" + kind + R"( look { Transform { Scale 4 0 3  YRotate 10 }  material red  material blue }
      Define slab { Material look  Box { } }
      Repeat i 2 { Transform { Translate (1.7 * i - 0.8) 0.1 0  Scale 1 1 2  YRotate (30 + i)  Instance slab } })";
  const Exported copy = exported(source, "mit2004");
  CHECK(copy.warnings.empty());
  CHECK(pixels_differing(unrounded_picture(copy.scene), unrounded_picture(scene_of(source)), 1) ==
        0);
}

TEST_CASE("export: each course gets the nearest pattern that it has") {
  const auto of = [](const std::string& pattern, const std::string& edition) {
    return exported("Material a { diffuseColor 1 0 0 }  Material b { diffuseColor 0 0 1 }\n" +
                        pattern +
                        " material a  material b }  Material p  Sphere { }  DirectionalLight { }",
                    edition);
  };
  const std::string checks = "Checkerboard p { Transform { UniformScale 4 }";
  CHECK_THAT(of(checks, "mit2003").text, holds("materialIndex 1  size 0.25 }"));
  CHECK(of(checks, "mit2003").warnings.empty());
  CHECK_THAT(of("Checkerboard p { Transform { XRotate 5 }", "mit2003").warnings,
             holds("keeps only its size"));
  CHECK_THAT(of(checks, "aalto").text, holds("Checkerboard { Transform { Scale 4 4 4 }"));
  CHECK_THAT(of(checks, "gloo").text, holds("diffuse 0.5 0 0.5"));
  CHECK_THAT(of(checks, "gloo").warnings, holds("gloo has no Checkerboard pattern"));
  CHECK_THAT(of("Marble p { frequency 3", "mit2012-a5").text,
             holds("Noise { color 1 0 0  color 0 0 1  octaves 4  frequency 3  amplitude 1 }"));
}

TEST_CASE("export: a texture lies on a mesh as it lay on the shape, with its tint") {
  const std::string shape =
      GENERATE("Sphere { }", "Box { min -1 -1 -1  max 1 1 1 }", "Cylinder { base 0 -1 0 }",
               "Disk { normal 0 0 1 }", "Transform { XRotate 90  Cylinder { } }",
               "Capsule { base 0 -0.3 0  top 0 0.3 0 }", "Torus { minor 0.7 }",
               "Triangle { vertex0 -3 -3 0  vertex1 3 -3 0  vertex2 -3 3 0 }");
  INFO(shape);
  const Sandbox box;
  box.write("quarters.png", quartered_png());
  const std::string source =
      "PerspectiveCamera { center 0 0 6 }  Background { ambientLight 1 1 1 }"
      "Material { diffuseColor 0.8 0.8 0.8  texture quarters.png }" +
      shape;
  const Exported copy = exported(box, source, "mit2012-a4");
  CHECK(copy.warnings.empty());
  const Picture picture = unrounded_picture(copy.scene);
  CHECK(near(picture.stored(38, 62), {0, 0, 0.8}));
  CHECK(near(picture.stored(36, 40), {0.8, 0, 0}));
  CHECK(near(picture.stored(60, 64), grey(0.8)));
}

TEST_CASE("export: a texture that cannot be mapped gives its mean colour") {
  const Sandbox box;
  box.write("quarters.png", quartered_png());
  const auto [edition, shape] = GENERATE(table<std::string, std::string>(
      {{"mit2004", "Box { }"}, {"aalto", "Box { }"}, {"mit2012-a4", "Plane { }"}}));
  const Exported copy = exported(box, "Material { texture quarters.png }" + shape, edition);
  CHECK_THAT(copy.text, holds("{ diffuseColor 0.5 0.5 0.5 }"));
  CHECK_THAT(copy.warnings, holds("cannot map a texture"));
}

TEST_CASE("export: a cube map is written in the course's format, or named") {
  const Sandbox box;
  for (const std::string face : {"left", "right", "up", "down", "front", "back"}) {
    box.write("sky/" + face + ".png", quartered_png());
  }
  const std::string source =
      "PerspectiveCamera { }  DirectionalLight { }\nBackground { cubeMap sky }";
  const Picture expected = unrounded_picture(scene_of(source, {}, box / "in.txt"));
  const Picture picture =
      unrounded_picture(exported(box, source, GENERATE("mit2012-a5", "mit2016", "gloo")).scene);
  CHECK(near(picture.stored(10, 10), expected.stored(10, 10)));
  CHECK(near(picture.stored(90, 90), expected.stored(90, 90)));
  CHECK_THAT(exported(box, source, "mit2004").warnings,
             holds("in.txt:2:1: warning: mit2004 has no cube map"));
}

TEST_CASE("export: a mesh is split by its materials, once for all its instances") {
  const Sandbox box;
  box.write("flag.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
  box.write("flag.obj",
            "mtllib flag.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nusemtl red\nf 1 2 3\nusemtl "
            "blue\nf 1 3 4\n");
  Probe probe(
      exported(box,
               "Repeat i 3 { Transform { Translate i 0 0  TriangleMesh { obj_file flag.obj } } }",
               "mit2004")
          .scene);
  CHECK(probe.diffuse_at(2.2, 0.8) == Color{1, 0, 0});
  CHECK(probe.diffuse_at(1.8, 0.2) == Color{0, 0, 1});
  CHECK(box.shell("ls out*.obj | wc -l").out == "2\n");
}

TEST_CASE("export: mirrors and glass take the course's own fields") {
  const std::string mirror =
      "DirectionalLight { }  Material { reflectiveColor 0.5 0.5 0.5 }  Sphere { }";
  const std::string glass =
      "DirectionalLight { }  Material { transparentColor 0.9 0.9 0.9  indexOfRefraction 1.5 }  "
      "Sphere { }";
  CHECK_THAT(exported(mirror, "mit2003").text, holds("reflectiveColor 0.5 0.5 0.5"));
  CHECK_THAT(exported(mirror, "gloo").text, holds("specular 0.5 0.5 0.5"));
  CHECK_THAT(exported(mirror, "tsinghua").warnings, holds("has no mirrors"));
  CHECK_THAT(exported(glass, "aalto").text, holds("0.9 0.9 0.9  indexOfRefraction 1.5"));
  CHECK_THAT(exported(glass, "mit2012-a5").text,
             holds("specularColor 0.9 0.9 0.9  shininess 1  refractionIndex 1.5"));
  CHECK_THAT(exported(glass, "mit2016").warnings, holds("has no glass"));
}

TEST_CASE("export: a surface warns if the camera sees its back, and only then") {
  const auto [shape, is_seen] = GENERATE(table<std::string, bool>({
      {"Disk { normal 0 -1 0 }", true},
      {"Triangle { vertex0 0 0 0  vertex1 1 0 0  vertex2 0 0 1 }", true},
      {"Box { min -9 -9 -9  max 9 9 9 }", true},
      {"Sphere { radius 9 }", true},
      {"Cylinder { caps off }", true},
      {"Disk { }", false},
      {"Cylinder { }", false},
      {"Disk { normal 0 -1 0 }  Plane { offset 1 }", false},
  }));
  INFO(shape);
  const std::string warnings = exported(kFromAbove + shape, "mit2004").warnings;
  CHECK(occurrences(warnings, "in.txt:2:1: warning: mit2004 lights only") == (is_seen ? 1 : 0));
}

TEST_CASE("export: a texture that its tint takes past white warns") {
  const Sandbox box;
  box.write("quarters.png", quartered_png());
  const auto warnings_at = [&](const std::string& tint) {
    const std::string material = "Material { diffuseColor " + tint + "  texture quarters.png }";
    return exported(box, material + "Box { }", "mit2012-a4").warnings;
  };
  CHECK_THAT(warnings_at("1 1.5 1"), holds("this texture is clipped"));
  CHECK(warnings_at("1 1 1").empty());
}

TEST_CASE("export: an area light becomes a point light that is as bright along its axis") {
  const std::string edition = GENERATE("mit2004", "mit2016", "tsinghua");
  const Exported result = exported(
      "PerspectiveCamera { center 0 5 0  direction 0 -1 0  up 0 0 -1  angle 0.01 }\n"
      "Transform { Translate 0 20 0  Scale -1 1 0.25  AreaLight { size 1 4  color 900 0 0 } }\n"
      "Material { diffuseColor 1 1 1 }  Plane { }",
      edition);
  CHECK_THAT(result.warnings, holds("in.txt:2:48: warning: " + edition + " has no AreaLight"));
  CHECK_THAT(result.warnings, !holds("emissiveColor"));
  CHECK(result.scene.root->summary().lights == 1);
  // From afar, white shows the radiance times the area, over pi times the distance squared.
  Job job;
  job.size = {3, 3};
  CHECK(near(picture_of(result.scene, job, {.is_float = true}).stored(1, 1),
             {900 / (kPi * 400), 0, 0}, 0.025));
}

TEST_CASE("export: soft shadows, lenses, skies, physical materials and their settings are named") {
  const auto [text, loss] = GENERATE(table<std::string, std::string>({
      {"PointLight { radius 1 }", "shadows are sharp"},
      {"DirectionalLight { spread 1 }", "shadows are sharp"},
      {"PerspectiveCamera { center 0 0 5  aperture 1 }", "has no aperture"},
      {"Background { horizon 1 0 0 }", "has no horizon"},
      {"Background { map quarters.png }", "has no map"},
      {"PhysicalMaterial { metallic 1 }", "has no physical materials"},
      {"Settings { integrator path }", "without 'integrator'"},
      {"Settings { exposure 1 }", "without 'exposure'"},
      {"Settings { tonemap neutral }", "without 'tonemap'"},
      {"Settings { denoise on }", "without 'denoise'"},
      {"Settings { shutter 0.1 }", "without 'shutter'"},
  }));
  const Sandbox box;
  box.write("quarters.png", quartered_png());
  CHECK_THAT(exported(box, text + " Sphere { }", "mit2004").warnings, holds(loss));
}

TEST_CASE("export: each kind of loss is named once, at its first place") {
  const std::string warnings = exported(R"(Repeat i 3 { SpotLight { position i 5 0 } }
Material { emissiveColor 1 1 1  castShadows off }  Sphere { }
Material { emissiveColor 1 0 0 }  Box { }
Plane { normal 0 -1 0  offset 1 }
Settings { encoding srgb })",
                                        "mit2004")
                                   .warnings;
  CHECK_THAT(warnings, holds("in.txt:1:14: warning: mit2004 has no SpotLight"));
  CHECK_THAT(warnings, holds("in.txt:2:52: warning: mit2004 has no emissiveColor"));
  CHECK_THAT(warnings, holds("in.txt:2:52: warning: mit2004 has no castShadows"));
  CHECK_THAT(warnings, holds("in.txt:4:1: warning: mit2004 lights only a surface's front"));
  CHECK_THAT(warnings, holds("mit2004 has no 'encoding srgb'"));
  CHECK(occurrences(warnings, "warning:") == 5);
}

}  // namespace nr::test
