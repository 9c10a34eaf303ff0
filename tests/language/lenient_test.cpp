// The words of students' final projects, read as ours.

#include "editions/loader.h"
#include "job/load.h"
#include "scene/lights/survey.h"
#include "scene/stage.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

struct Guessed {
  Scene scene;
  std::string warnings;
};

Guessed guessed(const std::string& text, Job job = {},
                const std::filesystem::path& name = "mine.txt") {
  job.is_lenient = true;
  Files files;
  Diagnostics diagnostics;
  const auto source = std::make_shared<const SourceFile>(name, text);
  Guessed result{open_source(source, job, files, diagnostics)->evaluate({}, diagnostics), ""};
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    result.warnings += diagnostic.remark.text + "\n";
  }
  return result;
}

Phong guessed_material(const std::string& block) {
  Probe probe(guessed("Materials { " + block + " } MaterialIndex 0  Sphere { }").scene);
  return std::get<Phong>(probe.must_hit({0, 0, 5}, {0, 0, -1}).material->look);
}

Stage guessed_stage(const std::string& text) {
  return set_stage(guessed(text).scene, {}, {10, 10});
}

}  // namespace

TEST_CASE("lenient: private words for a material's fields are ours, and each is named once") {
  const Phong phong = guessed_material(
      GENERATE("Material { color 1 0 0  emission 2 3 4  refractiveIndex 1.33 }",
               "GIMaterial { albedo 1 0 0  emission_color 2 3 4  ior 1.33 }",
               "Material { Kd 1 0 0  diffuseColor 0 1 0  Ke 2 3 4  refr 1.33  eta 2 }"));
  CHECK(near(phong.diffuse, {1, 0, 0}));
  CHECK(near(phong.emissive, {2, 3, 4}));
  CHECK(phong.refraction_index == 1.33);
  CHECK(guessed("Material { color 1 0 0 } Sphere { } Material { Color 0 1 0 } Box { }").warnings ==
        "reading 'color' as 'diffuseColor' (2 times)\n");
  CHECK_THAT(guessed("Material { emission 5 } Sphere { }").warnings,
             holds("skipping the unknown word 'emission'"));
  CHECK_THAT(messages_of("Material { color 1 0 0 } Sphere { }"), holds("error"));
}

TEST_CASE("lenient: a type or three weights share the colour out") {
  const Phong mirror = guessed_material(
      GENERATE("Material { color 1 0.5 0  type SPEC }", "Material { type 0 2 0  color 1 0.5 0 }",
               "Material { specular  diffuseColor 1 0.5 0 }", "Metal { color 1 0.5 0 }",
               "Material { diffuseColor 0 0 0  specularColor 1 0.5 0  SPEC }"));
  CHECK(near(mirror.reflective, {1, 0.5, 0}));
  CHECK(is_black(mirror.diffuse + mirror.transparent));

  const Phong mixed = guessed_material("Material { color 1 0.5 0  type 5 3 2 }");
  CHECK(near(mixed.diffuse, {0.5, 0.25, 0}));
  CHECK(near(mixed.reflective, {0.3, 0.15, 0}));
  CHECK(near(mixed.transparent, {0.2, 0.1, 0}));
  CHECK(mixed.refraction_index == 1.5);

  const Phong glass = guessed_material(GENERATE("Material { color 1 1 0.5  type REFR  refr 1.4 }",
                                                "Material { REFR color 1 1 0.5  refr 1.4 }"));
  CHECK(near(glass.transparent, {1, 1, 0.5}));
  CHECK(is_black(glass.diffuse));
  CHECK(glass.refraction_index == 1.4);

  const Phong lamp = guessed_material("EmissiveMaterial { color 5 4 3 }");
  CHECK(near(lamp.emissive, {5, 4, 3}));
  CHECK(is_black(lamp.diffuse));
}

TEST_CASE("lenient: a Quad is told by its edges, its corners or its sides") {
  Probe probe(guessed(GENERATE("Quad { origin 1 2 -1  u 4 0 0  v 0 2 0 }",
                               "Quad { center 3 3 -1  edge1 0 2 0  edge2 4 0 0 }",
                               "Quad { v0 1 2 -1  v1 5 2 -1  v2 5 4 -1  v3 1 4 -1 }",
                               "Quad { v0 1 2 -1  v1 5 2 -1  v2 1 4 -1  v3 5 4 -1 }",
                               "Rectangle { vertex0 5 2 -1  vertex1 1 4 -1  vertex2 1 2 -1 }",
                               "Rectangle { min 1 2 -1  max 5 4 -1 }",
                               "Rect { position 3 3 -1  normal 0 0 1  width 4  height 2 }"))
                  .scene);
  for (const double x : {0.9, 1.1, 4.9, 5.1}) {
    for (const double y : {1.9, 2.1, 3.9, 4.1}) {
      const std::optional<Hit> hit = probe.hit({x, y, 0}, {0, 0, -1});
      CHECK(hit.has_value() == (x > 1 && x < 5 && y > 2 && y < 4));
      CHECK((!hit || hit->t == Approx(1)));
    }
  }
}

TEST_CASE("lenient: a Quad may be sheared or uneven, and one with no sides is skipped") {
  Probe sheared(guessed("Quad { corner 0 0 0  u 2 0 0  v 2 2 0 }").scene);
  CHECK(sheared.hit({3.7, 1.9, 1}, {0, 0, -1}));
  CHECK(!sheared.hit({1.7, 1.9, 1}, {0, 0, -1}));
  Probe uneven(guessed("Quad { a 0 0 0  b 4 0 0  c 4 2 0  d 2 2 0 }").scene);
  CHECK(uneven.hit({2.1, 1.9, 1}, {0, 0, -1}));
  CHECK(!uneven.hit({1.7, 1.9, 1}, {0, 0, -1}));
  const Guessed lost = guessed(GENERATE("Quad { corner 0 0 2 }", "Quad { across 3 }"));
  CHECK(lost.scene.root->summary().primitives == 0);
  CHECK_THAT(lost.warnings, holds("this Quad has no two sides"));
}

TEST_CASE("lenient: an area light keeps its place and its size, and faces the scene") {
  Probe probe(
      guessed(GENERATE("AreaLight { position -1 3 -1  uvec 2 0 0  vvec 0 0 2  color 9 8 7 }",
                       "AreaLight { position -1 3 -1  uvec 0 0 2  vvec 2 0 0  color 9 8 7 }",
                       "RectLight { center 0 3 0  width 2  height 2  emission 9 8 7 }",
                       "AreaLight { position 0 3 0  normal 0 -1 0  area 4  color 9 8 7 }",
                       "AreaLight { center 0 3 0  size 2  color 4.5 4 3.5  intensity 2 }"))
          .scene);
  const Hit hit = probe.must_hit({0.95, 0, -0.95}, {0, 1, 0});
  CHECK(hit.t == Approx(3));
  CHECK(near(hit.outward, {0, -1, 0}));
  CHECK(std::get<Phong>(hit.material->look).is_area_light);
  CHECK(near(std::get<Phong>(hit.material->look).emissive, {9, 8, 7}));
  CHECK(!probe.hit({1.05, 0, 0}, {0, 1, 0}));
  CHECK(survey_lights(*probe.scene().root).area_lights == 1);
}

TEST_CASE("lenient: an area light with no size, or no brighter than white, is a point light") {
  const auto lamp = [](const std::string& fields) {
    return std::get<PointLight>(
        guessed_stage("AreaLight { position 0 4 4 " + fields + " }").lights.at(0).light);
  };
  CHECK(near(lamp("color 8 4 0").position, {0, 4, 4}));
  CHECK(near(lamp("color 8 4 0").color, {1, 0.5, 0}));
  CHECK(lamp("radius 0.5  color 1 1 1").radius == Approx(0.5));
}

TEST_CASE("lenient: a lens, a cone and a light's strength are read") {
  const Stage stage = guessed_stage(
      "ThinLensCamera { lens_radius 0.2  focusDistance 7 }"
      "SpotLight { maxAngle 30  intensity 3  falloff 1 }  Light { color 1 0.2 0  intensity 3 }");
  CHECK(std::get<Perspective>(stage.camera.lens).aperture == 0.4);
  CHECK(std::get<Perspective>(stage.camera.lens).focus == 7);
  CHECK(std::get<PointLight>(stage.lights.at(0).light).beam->angle == 60);
  CHECK(near(std::get<PointLight>(stage.lights.at(0).light).color, grey(3)));
  CHECK(near(std::get<PointLight>(stage.lights.at(1).light).color, {1, 0.2, 0}));
  CHECK(!std::get<Perspective>(guessed_stage("PerspectiveCamera { focalLength 0 }").camera.lens)
             .focus);
}

TEST_CASE("lenient: a count of controls, a smooth alone and a light's width change nothing else") {
  const std::string points = " [ 0 0 0 ] [ 2 0 0 ] [ 0 1 0 ] [ 1 2 0 ] } }";
  CHECK(pixels_differing(
            picture_of(guessed("RevSurface { profile BezierCurve { controls 4" + points).scene),
            picture_of("RevSurface { profile BezierCurve { controls" + points)) == 0);
  const Sandbox box;
  box.write("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n");
  Probe probe(guessed("TriangleMesh { smooth  obj_file t.obj }", {}, box / "s.txt").scene);
  CHECK(probe.must_hit({0.1, 0.4, 1}, {0, 0, -1}).shading.x > 0.1);
  CHECK(guessed("Lights { numLights 1  AreaLight { width 2 } }").scene.edition.conventions.name ==
        "native");
}

TEST_CASE("lenient: a scene that only emitters light is drawn by path, unless the user chooses") {
  const std::string glow = "Material { emission 5 5 5 } Sphere { }";
  const auto [text, is_path] = GENERATE_COPY(table<std::string, bool>({
      {glow, true},
      {glow + "PointLight { color 0 0 0 }", true},
      {glow + "Lights { Softbox { } }", true},
      {"Define lamp { AreaLight { } }  Instance lamp  Lights { Softbox { } }", true},
      {glow + "PointLight { }", false},
      {glow + "Settings { integrator whitted }", false},
      {"Materials { Material { emission 5 5 5 } Material { } } MaterialIndex 1  Sphere { }", false},
  }));
  INFO(text);
  const Guessed result = guessed(text);
  CHECK((result.scene.settings.integrator == IntegratorKind::Path) == is_path);
  CHECK((result.warnings.find("--integrator path") != std::string::npos) == is_path);
  CHECK(!result.scene.has_lost_its_lights);
  Job job;
  job.integrator = IntegratorKind::Whitted;
  CHECK(guessed(text, job).scene.settings.integrator == IntegratorKind::Whitted);
  CHECK(scene_of("AreaLight { }").settings.integrator == std::nullopt);
}

TEST_CASE("lenient: where it chooses path, a mesh's textures are decoded from sRGB") {
  const Sandbox box;
  box.write("t.ppm", "P3 1 1 255  128 128 128\n");
  box.write("m.mtl", "newmtl a\nKe 5 5 5\nmap_Kd t.ppm\n");
  box.write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  Probe probe(guessed("TriangleMesh { obj_file m.obj }", {}, box / "s.txt").scene);
  const auto& phong = std::get<Phong>(probe.must_hit({0.1, 0.1, 1}, {0, 0, -1}).material->look);
  CHECK(near(phong.texture->texel(0, 0), grey(0.2159), 0.001));
}

}  // namespace nr::test
