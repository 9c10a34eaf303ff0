// Expected values are worked out by hand from the formats' specifications.

#include <fmt/format.h>

#include "base/system/companion.h"
#include "scene/graph/measure.h"
#include "scene/stage.h"
#include "support/catch.h"
#include "support/posed.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kInventor = "#Inventor V2.1 ascii\n";
const std::string kVrml = "#VRML V2.0 utf8\n";

/// A file in a folder of its own, and a scene that draws it.
struct CoinFile {
  explicit CoinFile(const std::string& text)
      : block("Model { file \"" + box.write("m.wrl", text).string() + "\" }") {}

  Sandbox box;
  std::string block;
};

bool lacks_coin() {
  if (find_companion("nestray-inventor")) {
    return false;
  }
  CHECK_THAT(messages_of(CoinFile(kVrml).block), holds("install libcoin-dev"));
  return true;
}

TEST_CASE("inventor: state flows to the right and out of a Group, and ends at a Separator") {
  if (lacks_coin()) {
    return;
  }
  const CoinFile file(kInventor + R"(
    Material { diffuseColor 1 0 0 }  DEF ball Sphere { radius 0.4 }
    Group { Translation { translation 1 0 0 }  BaseColor { rgb 0 1 0 } }  USE ball
    Separator { Translation { translation 5 0 0 }  Material { diffuseColor 1 1 0 } }
    TransformSeparator { Translation { translation 5 0 0 }  Material { diffuseColor 0 0 1 } }
    Translation { translation 1 0 0 }  USE ball
    Translation { translation 1 0 0 }  Material { diffuseColor 1 1 1 ~ }  USE ball)");
  Probe probe(file.block);
  CHECK(near(probe.diffuse_at(0, 0), {1, 0, 0}));
  CHECK(near(probe.diffuse_at(1, 0), {0, 1, 0}));
  CHECK(near(probe.diffuse_at(2, 0), {0, 0, 1}));
  CHECK(near(probe.diffuse_at(3, 0), {0, 0, 1}));
  CHECK(take_census(*probe.scene().root).triangles == 0);
}

TEST_CASE("inventor: one face set is drawn with each list of coordinates before it") {
  if (lacks_coin()) {
    return;
  }
  const CoinFile file(kInventor + R"(
    Coordinate3 { point [0 0 0, 1 0 0, 0 1 0] }  DEF face IndexedFaceSet { coordIndex [0, 1, 2, -1] }
    Coordinate3 { point [0 0 1, 3 0 1, 0 2 1] }  USE face)");
  CHECK(exact_size(*scene_of(file.block).root).area == Approx(0.5 + 3));
}

TEST_CASE("inventor: thirty levels of USE stay shared, whatever flows through them") {
  if (lacks_coin()) {
    return;
  }
  for (const std::string group : {"Separator", "Group"}) {
    std::string text = "DEF n0 Sphere { }";
    for (int level = 1; level <= 30; ++level) {
      text = fmt::format(
          "DEF n{0} {1} {{ {2} Translation {{ translation 1 0 0 }}  Material {{ diffuseColor 1 0 "
          "0.{0} }}  USE n{3} }}",
          level, group, text, level - 1);
    }
    const Scene scene = scene_of(CoinFile(kInventor + text).block);
    CHECK(scene.root->summary().primitives == 0x1p30);
    CHECK(take_census(*scene.root).nodes < 5000);
  }
}

TEST_CASE("inventor: a cylinder keeps its parts, each in its colour") {
  if (lacks_coin()) {
    return;
  }
  const CoinFile file(kInventor + R"(
    Material { diffuseColor [1 0 0, 0 1 0, 0 0 1] }  MaterialBinding { value PER_PART }
    Cylinder { radius 2  height 4 }
    Translation { translation 10 0 0 }  Cylinder { parts (SIDES | BOTTOM) })");
  Probe probe(file.block);
  CHECK(near(probe.diffuse_at(1.99, 0), {0, 1, 0}));
  CHECK(near(probe.must_hit({10, 9, 0}, {0, -1, 0}).point, {10, -1, 0}));
  CHECK(near(probe.must_hit({9, 0, 9}, {-1, 0, -1}).point, {std::sqrt(2), 0, std::sqrt(2)}));
}

TEST_CASE("inventor: a texture lies on an exact shape as on Coin's facets") {
  if (lacks_coin()) {
    return;
  }
  // Coin's cone does not wrap its texture as the specification says, which is as a cylinder does.
  for (const std::string shape : {"Sphere", "Cube", "Cylinder"}) {
    for (const std::string eye : {"4 3 5", "-4 -3 -5"}) {
      // Any turn of the texture makes the shape a mesh.
      const auto picture = [&](const std::string& turn) {
        const CoinFile file(
            fmt::format("{}Complexity {{ value 1 }}  LightModel {{ model BASE_COLOR }}"
                        "Texture2 {{ image 2 2 3 0xff0000 0x00ff00 0x0000ff 0xffffff }}"
                        "Texture2Transform {{ translation 0.1 0.2  rotation {} }} {} {{ }}",
                        kInventor, turn, shape));
        return picture_of(fmt::format("{} PerspectiveCamera {{ center {} lookAt 0 0 0  angle 30 }}",
                                      file.block, eye));
      };
      const Picture exact = picture("0");
      INFO(shape << " from " << eye);
      CHECK(pixels_differing(exact, picture("1e-5"), 30) < exact.width() * exact.height() / 40);
    }
  }
}

TEST_CASE("inventor: odd face lists, grids, extrusions and NURBS give their areas") {
  if (lacks_coin()) {
    return;
  }
  const std::string ell = "point [0 0 0, 2 0 0, 2 1 0, 1 1 0, 1 2 0, 0 2 0]";
  const std::vector<std::pair<std::string, double>> cases{
      {kInventor + "Coordinate3 { " + ell +
           " }  IndexedFaceSet { coordIndex [0, 1, -1, -1, 0, 1, 5] }",
       2},
      {kVrml + "Shape { geometry IndexedFaceSet { convex FALSE  coord Coordinate { " + ell +
           " }  coordIndex [1 2 3 4 5 0] } }",
       3},
      {kVrml + "Shape { geometry ElevationGrid { xDimension 3  zDimension 2  zSpacing 4  height [0 "
               "0 0 3 3 3] } }",
       10},
      {kVrml + "Shape { geometry Extrusion { spine [0 0 0, 3 0 4] } }", 8 * 5 + 2 * 4},
      {kVrml +
           "Shape { geometry Extrusion { spine [0 0 0, 0 1 0, 0 2 0]  scale 2 1  endCap FALSE } }",
       12 * 2 + 8},
      {kInventor +
           "Coordinate3 { point [0 0 0, 3 0 0, 0 2 0, 3 2 0] }  NurbsSurface { numUControlPoints 2 "
           "numVControlPoints 2  uKnotVector [0, 0, 1, 1]  vKnotVector [0, 0, 1, 1] }",
       6}};
  for (const auto& [text, area] : cases) {
    INFO(text);
    CHECK(exact_size(*scene_of(CoinFile(text).block).root).area == Approx(area).epsilon(1e-5));
  }
}

TEST_CASE("inventor: a grid has texture coordinates, and only a grey picture is tinted") {
  if (lacks_coin()) {
    return;
  }
  const auto grid = [](const std::string& image) {
    return kVrml +
           "PROTO P [] { DEF t Transform { } DEF c TimeSensor { } DEF m PositionInterpolator { } "
           "ROUTE m.value_changed TO t.translation}\n"
           "DEF named P { }  Shape { appearance Appearance { material Material { diffuseColor 1 0 "
           "0 } texture PixelTexture { image " +
           image +
           " } }  geometry ElevationGrid { xDimension 2  zDimension 2  height [0 0 0 0] } }";
  };
  const auto color_at = [&](const std::string& image, const std::string& x) {
    return middle_color(CoinFile(grid(image)).block + "OrthographicCamera { center " + x +
                        " 5 0.5  direction 0 -1 0  up 0 0 -1  size 0.01 }  DirectionalLight { }");
  };
  CHECK(near(color_at("2 1 3 0x00ff00 0x0000ff", "0.25"), {0, 1, 0}, 1e-3));
  CHECK(near(color_at("2 1 3 0x00ff00 0x0000ff", "0.75"), {0, 0, 1}, 1e-3));
  CHECK(near(color_at("1 1 1 0x33", "0.5"), {0.2, 0, 0}, 1e-3));
  CHECK(near(place_at(CoinFile(grid("0 0 0")).block, "named", 0), {0, 0, 0}));
}

TEST_CASE("inventor: an Array numbers its copies for a Switch") {
  if (lacks_coin()) {
    return;
  }
  const CoinFile file(kInventor + R"(
    Array { numElements1 3  separation1 4 0 0  origin CENTER
      Switch { whichChild -2  BaseColor { rgb 1 0 0 }  BaseColor { rgb 0 1 0 } }  Cube { } }
    Switch { Sphere { radius 50 } })");
  Probe probe(file.block);
  CHECK(near(probe.diffuse_at(-4, 0), {1, 0, 0}));
  CHECK(near(probe.diffuse_at(0, 0), {0, 1, 0}));
  CHECK(near(probe.diffuse_at(4, 0), {1, 0, 0}));
  CHECK(probe.scene().root->summary().primitives == 3);
}

TEST_CASE("inventor: Rotor, Pendulum, Shuttle and Blinker follow time") {
  if (lacks_coin()) {
    return;
  }
  const CoinFile file(kInventor + R"(
    Separator { Rotor { rotation 0 0 1 1.5707963  speed -0.25 }  Translation { translation 1 0 0 }  DEF a Cube { } }
    Separator { Pendulum { rotation1 0 0 1 1.5707963  speed 0.5 }  Translation { translation 1 0 0 }  DEF b Cube { } }
    Separator { Shuttle { translation1 8 0 0  speed 0.5 }  DEF c Cube { } }
    Translation { translation 0 0 50 }  Blinker { speed 1  Sphere { } })");
  CHECK(near(place_at(file.block, "a", 0), {0, 1, 0}));
  CHECK(near(place_at(file.block, "a", 5), {1, 0, 0}));
  CHECK(near(place_at(file.block, "b", 2.5), {std::sqrt(0.5), std::sqrt(0.5), 0}));
  CHECK(near(place_at(file.block, "c", 1.0 / 3), {2, 0, 0}, 1e-3));
  CHECK(Probe(scene_of(file.block, {1.2, {}})).hit({0, 9, 50}, {0, -1, 0}));
  CHECK(!Probe(scene_of(file.block, {1.7, {}})).hit({0, 9, 50}, {0, -1, 0}));
}

TEST_CASE("inventor: VRML's interpolators follow time, through a PROTO too") {
  if (lacks_coin()) {
    return;
  }
  const CoinFile file(kVrml + R"(
    PROTO Arm [ exposedField SFRotation turn 0 0 1 0 ] {
      Transform { rotation IS turn  center 1 0 0  children DEF hand Transform { translation 3 0 0 } } }
    DEF arm Arm { }
    DEF cart Transform { children Shape { geometry IndexedFaceSet {
      coord DEF corners Coordinate { point [0 0 0, 1 0 0, 0 1 0] }  coordIndex [0 1 2] } } }
    DEF clock TimeSensor { cycleInterval 4  loop TRUE }
    DEF turn OrientationInterpolator { key [0 1]  keyValue [0 0 1 0, 0 0 1 2] }
    DEF move PositionInterpolator { key [0.25 0.75]  keyValue [0 0 0, 0 8 0] }
    DEF grow CoordinateInterpolator { key [0 1]  keyValue [0 0 0, 1 0 0, 0 1 0,  0 0 0, 5 0 0, 0 1 0] }
    ROUTE clock.fraction_changed TO turn.set_fraction  ROUTE turn.value_changed TO arm.set_turn
    ROUTE clock.fraction_changed TO move.set_fraction  ROUTE move.value_changed TO cart.set_translation
    ROUTE clock.fraction_changed TO grow.set_fraction  ROUTE grow.value_changed TO corners.set_point)");
  CHECK(messages_of(file.block).empty());
  CHECK(near(place_at(file.block, "hand", 6), {1 + 2 * std::cos(1), 2 * std::sin(1), 0}));
  CHECK(near(place_at(file.block, "cart", 0.5), {0, 0, 0}));
  CHECK(near(place_at(file.block, "cart", 2), {0, 4, 0}));
  CHECK(exact_size(*scene_of(file.block, {2, {}}).root).area == Approx(1.5));
}

TEST_CASE("inventor: the first camera is used, and lights are placed") {
  if (lacks_coin()) {
    return;
  }
  const Scene scene = scene_of(CoinFile(kVrml + R"(
    Transform { translation 0 5 0  children [ Viewpoint { orientation 0 1 0 1.5707963 }
      PointLight { location 1 0 0  intensity 0.5 }  SpotLight { on FALSE } ] }
    Viewpoint { position 9 9 9 })")
                                   .block);
  const Stage stage = set_stage(scene, std::nullopt, {100, 100});
  CHECK(near(stage.camera.center, {0, 5, 10}));
  CHECK(near(stage.camera.direction, {-1, 0, 0}));
  REQUIRE(stage.lights.size() == 1);
  CHECK(near(std::get<PointLight>(stage.lights[0].light).position, {1, 5, 0}));
  CHECK(near(std::get<PointLight>(stage.lights[0].light).color, grey(0.5)));
}

TEST_CASE("inventor: local files are read, compressed or not, and only inside the root") {
  if (lacks_coin()) {
    return;
  }
  const Sandbox box;
  box.write("in/top.wrl", kVrml + R"(EXTERNPROTO Ball [ field SFFloat size ] "parts/lib.wrl#Ball"
    Ball { size 7 }  Inline { url ["http://example.invalid/a.wrl" "parts/my%20box.wrl"] })");
  box.write(
      "in/parts/lib.wrl",
      kVrml + "PROTO Other [] { Group { } }\n" +
          "PROTO Ball [ field SFFloat size 1 ] { Shape { geometry Sphere { radius IS size } } }");
  box.write("in/parts/plain.wrl", "#VRML V1.0 ascii\nSeparator { Cube { width 40 } }");
  box.shell("gzip < in/parts/plain.wrl > 'in/parts/my box.wrl'");
  const Bounds bounds =
      exact_size(*scene_of("Model { file \"" + (box / "in/top.wrl").string() + "\" }").root).bounds;
  CHECK(near(bounds.max, {20, 7, 7}));

  box.write("secret.iv", kInventor + "Cube { }");
  box.write("in/leaves.iv", kInventor + "\nFile { name \"../secret.iv\" }");
  CHECK(box.nestray("check in/leaves.iv").status == 0);
  const Outcome outcome = box.nestray("check in/leaves.iv --root in");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds("leaves.iv:3:1") && holds("outside the --root"));
}

TEST_CASE("inventor: what is left out or refused is named, with its line") {
  if (lacks_coin()) {
    return;
  }
  const std::vector<std::array<std::string, 3>> cases{
      {kVrml + "\nScript { url \"javascript: x\" }", "m.wrl:3:1: warning", "runs no code"},
      {kVrml + "Inline { url \"https://example.invalid/a.wrl\" }", "m.wrl:2:1: warning",
       "fetches no URL"},
      {kInventor + "Cube { }\n  Text2 { string a }", "m.wrl:3:3: warning",
       "each Text2 is left out"},
      {kInventor +
           "Translation { translation = ComposeVec3f { x = ElapsedTime { } . timeOut } . vector }",
       "m.wrl:2:1: warning", "keeps its first value"},
      {kInventor + "Cube { }\nSpehre { }", "m.wrl:3:1: error", "did you mean 'Sphere'?"},
      {kVrml + "Viewpoint {\ncenterOfRotation 0 0 0 }", "m.wrl:3:1: error", "centerOfRotation"},
      {kInventor + "Coordinate3 { point [0 0 0] }\nIndexedFaceSet { coordIndex [0, 1, 7] }",
       "m.wrl:3:1: error", "needs 8 points, and is given 1"},
      {kInventor + "File { name m.wrl }", "m.wrl:2:1: error", "includes itself"},
      {kInventor + "Array { numElements1 30000  numElements2 30000  Cube { } }", "m.wrl:2:1: error",
       "--max-nodes"},
      {kInventor + "Separator {\n  Cube { }\n", "m.wrl:3:", "end of file"},
      {kVrml + "Shape { geometry IndexedFaceSet { coordIndex [0 1 2] } }", "m.wrl:2:18: error",
       "needs 3 points"},
      {"Separator { }", "m.wrl:1:1: error", "#Inventor V2.1"}};
  for (const auto& [text, place, words] : cases) {
    CHECK_THAT(messages_of(CoinFile(text).block), holds(place) && holds(words));
  }
}

}  // namespace
}  // namespace nr::test
