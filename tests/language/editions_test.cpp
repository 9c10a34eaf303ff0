// Which edition a file is taken for, and what each one's words mean.
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "scene/graph/measure.h"
#include "scene/stage.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kCountedBall =
    " Group { numObjects 1 MaterialIndex 0 Sphere { center 0 0 0 radius 1 } }";

std::string counted_scene(const std::string& material, const std::string& more = "") {
  return "Materials { numMaterials 1 Material { " + material + " } } " + more + kCountedBall;
}

std::string edition_of(const std::string& text, const std::filesystem::path& name = "s.txt") {
  return std::string(scene_of(text, {}, name).edition.conventions.name);
}

void write_cube_map(const Sandbox& box, const std::string& ending) {
  for (const std::string_view face : kCubeFaces) {
    const std::string name = "sky/" + std::string(face) + ending;
    box.write(name, encode_picture(Picture(2, 2), file_format_of(name)));
  }
}

Bounds bounds_in(const std::string& text) {
  return exact_size(*scene_of(text).root).bounds;
}

const std::string kRedAndBlue =
    "Materials { Material { diffuse 1 0 0 } Material { diffuse 0 0 1 } }";
const std::string kGlooBall = " Component<Object> { type sphere radius 1 } ";

}  // namespace

TEST_CASE("editions: the first telltale word decides, and only in a file that writes counts") {
  const std::string lamp = "Lights { numLights 1 PointLight { falloff 1 } }";
  CHECK(edition_of("Scene { Node { } }") == "gloo");
  CHECK(edition_of(counted_scene("shininess 2", "PerspectiveCamera { width 4 height 4 }")) ==
        "tsinghua");
  CHECK(edition_of(counted_scene("shininess 2 refractionIndex 2", lamp)) == "mit2012-a5");
  CHECK(edition_of(counted_scene("Noise { color 0 0 0 color 1 1 1 }", lamp)) == "mit2012-a5");
  CHECK(edition_of(counted_scene("shininess 2", lamp)) == "mit2016");
  CHECK(edition_of(counted_scene("shininess 2")) == "mit2012-a4");
  CHECK(edition_of(counted_scene("exponent 2 indexOfRefraction 2")) == "native");
  CHECK(edition_of("Material { shininess 2 } PointLight { falloff 1 } Sphere { }") == "native");
  CHECK(edition_of("Edition aalto " + counted_scene("shininess 2")) == "aalto");
}

TEST_CASE("editions: the files of a cube map tell two courses apart") {
  const auto [ending, edition] = GENERATE(table<std::string, std::string>(
      {{".bmp", "mit2012-a5"}, {".png", "mit2016"}, {".tga", "mit2012-a4"}}));
  const Sandbox box;
  write_cube_map(box, ending);
  CHECK(edition_of(counted_scene("shininess 2", "Background { cubeMap sky }"), box / "s.txt") ==
        edition);
  std::filesystem::remove(box / ("sky/down" + ending));
  CHECK_THAT(messages_of("Background { cubeMap sky }", box / "s.txt"),
             holds("s.txt:1:22: error: cannot find the face 'down'"));
}

TEST_CASE("editions: a doubt is told only where the choice changes the picture") {
  const Sandbox box;
  const std::string sun =
      "Lights { numLights 1 DirectionalLight { direction 0 0 -1 color 1 1 1 } }";
  box.write("shiny.txt", counted_scene("specularColor 1 1 1 shininess 9", sun));
  box.write("matt.txt", counted_scene("diffuseColor 1 1 1", sun));
  box.write("glass.txt", counted_scene("specularColor 1 1 1 refractionIndex 2", sun));
  const Outcome doubtful = box.nestray("shiny.txt --size 8x8 --strict");
  CHECK(doubtful.status == 0);
  CHECK_THAT(doubtful.err, holds("the edition mit2012-a4 was taken"));
  CHECK_THAT(doubtful.err, holds("--edition mit2012-a5"));
  CHECK_THAT(box.nestray("shiny.txt --size 8x8 --edition mit2016").err, !holds("note:"));
  CHECK_THAT(box.nestray("matt.txt --size 8x8").err, !holds("note:"));
  CHECK_THAT(box.nestray("glass.txt --size 8x8").err, !holds("note:"));
}

TEST_CASE("editions: a matrix is read in its course's order, and acts on its course's side") {
  const std::string columns = " 1 0 0 0  0 1 0 0  0 0 1 0  5 0 0 1 ";
  const auto middle = [](const std::string& edition, const std::string& step) {
    return bounds_in("Edition " + edition + " Transform { UniformScale 2 " + step + " Sphere { } }")
        .center();
  };
  CHECK(near(middle("native", "Matrix4f" + columns), {10, 0, 0}));
  CHECK(near(middle("mit2016", "Matrix4f {" + columns + "}"), {5, 0, 0}));
  CHECK(near(middle("aalto", "Matrix {" + columns + "}"), {5, 0, 0}));
}

TEST_CASE("editions: a Node's transform and material apply wherever they stand in it") {
  Probe probe(kRedAndBlue + "Scene { Node {" + kGlooBall + "Node { Transform { translate 3 0 0 }" +
              kGlooBall +
              "} Component<Material> { index 1 } Transform { translate 10 0 0  y_rotate 90 } } }");
  CHECK(probe.diffuse_at(10, 0) == Color{0, 0, 1});
  CHECK(probe.diffuse_at(10, -3) == grey(-1));  // The inner Node has no material of its own.
}

TEST_CASE("editions: a Node moves a point light, but not a directional one, and loses shear") {
  const Scene scene = scene_of(
      "Scene { Node { Transform { translate 1 2 3  z_rotate 90 } Component<Light> { type point } "
      "Component<Light> { direction 0 -1 0  type directional } } }");
  const Stage stage = set_stage(scene, {}, {1, 1});
  CHECK(near(std::get<PointLight>(stage.lights[0].light).position, {1, 2, 3}));
  CHECK(near(std::get<PointLight>(stage.lights[0].light).attenuation, {0, 0, 20}));
  CHECK(near(std::get<DirectionalLight>(stage.lights[1].light).direction, {0, -1, 0}));

  // The columns are (2, 1) / sqrt 2 and (-2, 1) / sqrt 2. Kept are the first, of length sqrt 2.5,
  // and the part of the second across it, of length 2 / sqrt 2.5.
  const std::string sheared =
      "Scene { Node { Transform { scale 2 1 1  z_rotate 45 }" + kGlooBall + "} }";
  CHECK_THAT(messages_of(sheared), holds("warning: these steps shear"));
  CHECK(Probe(sheared).must_hit({0, 0, 0}, {2, 1, 0}).t == Approx(std::sqrt(2.5)));
  CHECK(Probe(sheared).must_hit({0, 0, 0}, {-1, 2, 0}).t == Approx(2 / std::sqrt(2.5)));
}

TEST_CASE("editions: the later courses' words have messages of their own") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"Node { Component<Object> { radius 1 } }",
       "1:8: error: this component does not say what it is"},
      {"Node { Component<Object> { type cube } }",
       "'sphere', 'plane', 'triangle' or 'mesh', not 'cube'"},
      {"Node { Component<Object> { type plane radius 1 } }",
       "1:39: error: a component of the type 'plane' has no 'radius'"},
      {"Node { Component<Material> { } }", "names no material"},
      {"Component<Light> { type point }", "stands in a Node"},
      {"PerspectiveCamera { width 3 }", "give both or neither"},
      {"PointLight { falloff 1 attenuation 1 0 0 }", "both say how this light fades"},
      {"Edition mit2016 PointLight { }", "warning: the course's program divides this light"},
      {"Material { Noise { color 1 1 1 } }", "blends 2 colours, but this one has 1"},
      {"BezierCurve { controls [0 0 0] [1 0 0] [2 0 0] [3 0 0] [4 0 0] }",
       "3n + 1 points, but has 5"},
      {"BsplineCurve { controls [0 0 0] [1 0] }", "a point needs 3 numbers"},
      {"BsplineCurve { controls 0 0 0 }", "expected '['"},
      {"RevSurface { }", "a RevSurface has one profile"},
      {"RevSurface { profile BezierCurve { controls [1 0 0] [1 1 1] [1 2 0] [1 3 0] } }",
       "its point 2 has z = 1"},
      {"RevSurface { profile BezierCurve { controls [0 0 0] [0 1 0] [0 2 0] [0 3 0] } }",
       "sweeps out nothing"},
  }));
  CHECK_THAT(messages_of(text), holds(message));
}

TEST_CASE("editions: fields that a course reads and discards change nothing") {
  CHECK(messages_of("Material { bump b.png mipmap linearInterpolation } Triangle { textCoord0 0 0 "
                    "vertex0 0 0 0 "
                    "textCoord1 1 0 vertex1 1 0 0  textCoord2 0 1 vertex2 0 1 0 }")
            .empty());
}

TEST_CASE("editions: --lenient skips what a student added, and keeps the indices in step") {
  const Sandbox box;
  const auto scene = [](const std::array<std::string, 6>& added) {
    return "PerspectiveCamera { center 0 0 5 " + added[0] +
           " angle 30 }\n"
           "Lights { numLights " +
           (added[1].empty() ? "1 " : "2 ") + added[1] +
           " DirectionalLight { direction 0 0 -1 } }\n"
           "Materials { numMaterials 3 " +
           added[2] + " Material { " + added[3] +
           " diffuseColor 0 1 0 } Material { } }\n"
           "Group { numObjects 1 MaterialIndex 1 Transform { " +
           added[4] + " TriangleMesh { obj_file t.obj " + added[5] + " } } }";
  };
  box.write("t.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
  box.write("plain.txt", scene({"", "", "Material { }", "", "", ""}));
  box.write("mine.txt",
            scene({"gamma 2.2 spp 3", "AreaLight { position 0 1 0 Quad { } }",
                   "Velvet { diffuseColor 1 0 0 }", "sheen 1 1 1", "Wobble 2", "0 0 1.5"}));
  const Outcome refused = box.nestray("mine.txt");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, holds("--lenient"));
  const Outcome drawn = box.nestray("mine.txt --lenient --size 16x16 -q");
  for (const char* word :
       {"'gamma'", "'spp'", "'AreaLight'", "'Velvet'", "'sheen'", "'Wobble'", "from '0' on"}) {
    CHECK_THAT(drawn.err, holds(word));
  }
  CHECK_THAT(drawn.err, !holds("says"));
  box.nestray("plain.txt --size 16x16");
  CHECK(box.read("mine.png") == box.read("plain.png"));
  CHECK(box.nestray("mine.txt --lenient --strict").status == 2);

  box.write("mine.txt", scene({"", "", "Mirror 0.9 0.9 0.9", "type diffuse specular 0.5",
                               "Node { Component<Object> { type cylinder } }", ""}));
  CHECK(box.nestray("mine.txt again.png --lenient --size 16x16").status == 0);
  CHECK(box.read("again.png") == box.read("plain.png"));
}

TEST_CASE("editions: --lenient warns once of each word, with its count, and hides none") {
  std::string text;
  for (int i = 0; i < 70; ++i) {
    text += "Sphere { fuzz 1  word" + std::to_string(i) + " 1 }\n";
  }
  const Sandbox box;
  box.write("mine.txt", text + "Teapot { }");
  const Outcome outcome = box.nestray("check mine.txt --lenient");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, holds("(70 times)") && holds("'word69'") && holds("'Teapot'"));
  CHECK(outcome.err.find("'fuzz'") == outcome.err.rfind("'fuzz'"));
}

TEST_CASE("editions: where --lenient skips every light, one is put at the camera") {
  const std::string edition = GENERATE("native", "tsinghua", "mit2004");
  const Sandbox box;
  box.write("mine.txt",
            "PerspectiveCamera { center 0 0 5  angle 1 } Lights { Softbox { size 2 } }\n"
            "Material { diffuseColor 0 1 0 } Sphere { }");
  const Outcome outcome = box.nestray("mine.txt a.png --lenient --size 3x3 --edition " + edition);
  CHECK_THAT(outcome.err, holds("no light is left without 'Softbox'"));
  CHECK(near(read_picture(box / "a.png").stored(1, 1), {0, 1, 0}, 0.01));
}

}  // namespace nr::test
