#include "editions/loader.h"
#include "scene/graph/measure.h"
#include "scene/graph/path.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

constexpr Color kRed{1, 0, 0};
constexpr Color kBlue{0, 0, 1};
constexpr Color kUnpainted = grey(-1);
const std::string kColors =
    "Material red { diffuseColor 1 0 0 }  Material blue { diffuseColor 0 0 1 }\n";

Point moved(const std::string& steps, Point point, const std::string& before = "") {
  const Scene scene = scene_of(before + " Transform it { " + steps + " }");
  return find_node(*scene.root, "it").world_from_local * point;
}

const Node* body_at(const Scene& scene, const std::string& path) {
  return find_node(*scene.root, path).node->children()[0].node.get();
}

}  // namespace

TEST_CASE("language: each step moves a point as its name says, the last written first") {
  CHECK(near(moved("Translate 1 0 0  ZRotate 90", {1, 0, 0}), {1, 1, 0}));
  CHECK(near(moved("ZRotate 90  Translate 1 0 0", {1, 0, 0}), {0, 2, 0}));
  CHECK(near(moved("Scale 1 2 3  UniformScale 2", {1, 1, 1}), {2, 4, 6}));
  CHECK(near(moved("XRotate 90  YRotate 90", {1, 0, 0}), {0, 1, 0}));
  CHECK(near(moved("Rotate 2 2 2 120", {1, 0, 0}), {0, 1, 0}));
  CHECK(near(moved("Quaternion 0 0 2 2", {1, 0, 0}), {0, 1, 0}));
  CHECK(near(moved("Matrix 1 2 0 3  0 1 0 0  0 0 1 0  0 0 0 1", {0, 1, 0}), {5, 1, 0}));
  CHECK(near(moved("Matrix4f 1 0 0 0  2 1 0 0  0 0 1 0  3 0 0 1", {0, 1, 0}), {5, 1, 0}));
  CHECK(near(moved("LookAt { from 1 2 3  to 9 2 3 }", {0, 1, -2}), {3, 3, 3}));
  CHECK(near(
      moved("Let a 2  If (a > 1) { Translate a 0 0 } Else { ZRotate 5 }  Scale a a a", {1, 0, 0}),
      {4, 0, 0}));
}

TEST_CASE("language: the courses' Matrix acts last, and their Rotate keeps its axis") {
  const std::string steps = "UniformScale 2  Matrix 1 0 0 3  0 1 0 0  0 0 1 0  0 0 0 1";
  CHECK(near(moved(steps, {}), {6, 0, 0}));
  CHECK(near(moved(steps, {}, "Edition mit2004"), {3, 0, 0}));
  CHECK(near(moved("Rotate 0 0 2 90", {1, 0, 0}, "Edition mit2004"), {0, 2, 0}));
}

TEST_CASE("language: equal arguments give the same node") {
  const Scene scene = scene_of(R"(
    Instance d(1) as a  Instance d(2 - 1, 2) as b  Instance d(y = 2, x = 1) as c  Instance d(1, 3) as other
    Instance d(0) as zero  Instance d(-0) as minus_zero
    Define d(x, y = 2 * x) { Sphere { center x y 0 } })");
  CHECK(body_at(scene, "a") == body_at(scene, "b"));
  CHECK(body_at(scene, "a") == body_at(scene, "c"));
  CHECK(body_at(scene, "a") != body_at(scene, "other"));
  CHECK(body_at(scene, "zero") == body_at(scene, "minus_zero"));
}

TEST_CASE("language: a definition sees the top level, not the block around its instance") {
  const std::string define = " Define d { Sphere { radius r } } ";
  const auto radius = [](const std::string& text) {
    return exact_size(*scene_of(text).root).bounds.max.x;
  };
  CHECK(radius("Let r 2" + define + "Group { Let r 9  Instance d }") == 2);
  CHECK(radius("Instance d  Let r 2" + define) == 2);
  CHECK(radius("Instance d" + define + "Let r 2") == 2);
  CHECK(radius("Let r 2" + define + "Let r 3  Instance d") == 2);
  CHECK(radius("If (1) { Let r 2 }" + define + "Instance d") == 2);
}

TEST_CASE("language: a material lasts to the end of its block, but leaks in the courses") {
  const std::string text = kColors + R"(Group {
    Material red
    Group { Sphere { center 0 0 0 }  Material blue  Sphere { center 3 0 0 } }
    Sphere { center 6 0 0 }
    Material red  Instance paints  Sphere { center 9 0 0 }
    If (1) { Material blue }  Sphere { center 12 0 0 }
    Repeat i 2 { Sphere { center (15 + 3 * i) 0 0 }  Material red }
  }
  Define paints { Sphere { center 0 0 3 }  Material blue  Sphere { center 3 0 3 } })";
  const bool is_course = GENERATE(false, true);
  Probe probe((is_course ? "Edition mit2004 " : "") + text);
  CHECK(probe.diffuse_at(0, 0) == kRed);
  CHECK(probe.diffuse_at(3, 0) == kBlue);
  CHECK(probe.diffuse_at(6, 0) == (is_course ? kBlue : kRed));
  CHECK(probe.diffuse_at(0, 3) == kRed);
  CHECK(probe.diffuse_at(3, 3) == kBlue);
  CHECK(probe.diffuse_at(9, 0) == kRed);
  CHECK(probe.diffuse_at(12, 0) == kBlue);
  CHECK(probe.diffuse_at(18, 0) == (is_course ? kRed : kBlue));
}

TEST_CASE("language: naming a material does not make it current") {
  CHECK(Probe(kColors + "Sphere { }").diffuse_at(0, 0) == kUnpainted);
  CHECK(Probe("Material blue  Sphere { }  " + kColors).diffuse_at(0, 0) == kBlue);
}

TEST_CASE("language: MaterialIndex picks from Materials, in a definition too") {
  Probe probe(R"(
    Instance d
    Materials { numMaterials 2  PhongMaterial { diffuseColor 1 0 0 }  Material { diffuseColor 0 0 1 } }
    Define d { MaterialIndex 1  Sphere { } }
    Group { MaterialIndex (2 - 2)  Sphere { center 3 0 0 } })");
  CHECK(probe.diffuse_at(0, 0) == kBlue);
  CHECK(probe.diffuse_at(3, 0) == kRed);
}

TEST_CASE("language: a second top-level Group adds, but in the courses replaces") {
  const std::string text = "Material { }  Group { Sphere { } }\nGroup { Box { }  Box { } }";
  CHECK(scene_of(text).root->summary().primitives == 3);
  CHECK(scene_of("Edition mit2003 " + text).root->summary().primitives == 2);
  CHECK_THAT(messages_of("Edition mit2003 " + text),
             holds("2:1: warning: in mit2003, a second top-level Group"));
}

TEST_CASE("language: an included file runs each time, but defines once") {
  const Sandbox box;
  box.write("parts/size.txt", "Let side 2");
  box.write("parts/kit.txt",
            "Include size.txt  Define cube { Box { max side side side } }  Instance cube");
  const Scene scene = scene_of(
      "Group { Include \"parts/kit.txt\" }  Repeat i 2 { Include parts/kit.txt }  Instance cube",
      {}, box / "s.txt");
  CHECK(take_census(*scene.root).use_of("cube").in_memory == 1);
  CHECK(take_census(*scene.root).use_of("cube").drawn == 4);
  CHECK(exact_size(*scene.root).bounds.max.x == 2);
}

TEST_CASE("language: an included file's statements run where it is included, and only then") {
  const Sandbox box;
  box.write("pose.txt", "Let x (2 * i)  If (i > 0) { Translate x 0 0 }");
  box.write("never.txt", "Let x (1 / 0)");
  const std::string text =
      "Repeat i 3 { Transform { Include pose.txt  Sphere { } } }  If (0) { Include never.txt }";
  CHECK(exact_size(*scene_of(text, {}, box / "s.txt").root).bounds.max.x == 5);
  CHECK_THAT(messages_of("Let i 1  Include pose.txt", box / "s.txt"),
             holds("pose.txt:1:29: error: 'Translate' is a step"));
}

TEST_CASE("language: a singular transform that depends on time draws nothing, but is counted") {
  const std::string text =
      GENERATE("Transform { UniformScale time  Sphere { } }",
               "Transform { If (time < 1) { UniformScale 0 } Else { UniformScale 2 }  Sphere { } }",
               "Define d(s) { Transform { Scale 1 s 1  Sphere { } } }  Let t time  Instance d(t)");
  Probe flat(scene_of(text, {0, {}}));
  CHECK(flat.scene().root->summary().primitives == 1);
  CHECK_FALSE(flat.hit({0, 5, 0}, {0, -1, 0}));
  CHECK(Probe(scene_of(text, {2, {}})).must_hit({0, 5, 0}, {0, -1, 0}).t == Approx(3));
}

TEST_CASE("language: a Grid is the cells whose centres lie in its sphere") {
  Probe probe(
      "Grid { min -1.5 -1.5 -1.5  max 1.5 1.5 1.5  numCells 3 3 3  rasterizeSphere { radius 1.2 } "
      "}");
  CHECK(probe.must_hit({0, 0, 5}, {0, 0, -1}).t == Approx(3.5));
  CHECK(probe.must_hit({1, 0, 5}, {0, 0, -1}).t == Approx(4.5));
  CHECK_FALSE(probe.hit({1, 1, 5}, {0, 0, -1}));
}

TEST_CASE("language: equal shapes share one value, and each keeps its own place and dependencies") {
  Scene scene = scene_of(R"(Sphere { radius 2 }
    Sphere { radius (2 + time) }
    Sphere ball { radius 2 }
    Sphere { radius 3 })");
  const std::span<const Child> leaves = scene.root->children();
  CHECK(leaves[1].node->shape() == leaves[0].node->shape());
  CHECK(leaves[0].node->summary().dependencies == 0);
  CHECK(leaves[1].node->summary().dependencies == kDependsOnTime);
  CHECK(leaves[2].node->name() == "ball");
  CHECK(std::get<Sphere>(*leaves[3].node->shape()).radius == 3);
  const NodePtr twin = leaves[1].node;
  scene.root = nullptr;
  CHECK(std::get<Sphere>(*twin->shape()).radius == 2);
  CHECK(twin->span().line() == 2);
}

TEST_CASE("language: a chain of translations counts what stands at its end") {
  const Scene scene = scene_of(R"(
    Transform { Translate 1 0 0  Transform { Translate 0 2 0  Group { Group { Box { }  Box { } } } } }
    Group { Transform { Translate 0 0 3  PointLight { } } })");
  CHECK(scene.root->summary().primitives == 2);
  CHECK(scene.root->summary().lights == 1);
  CHECK(near(exact_size(*scene.root).bounds.center(), {1, 2, 0}));
}

TEST_CASE("language: a later frame keeps the nodes that read nothing that changed") {
  const auto source = std::make_shared<const SourceFile>("scene.txt", R"(
    Param size 1
    Let lift 0  If (time > 1) { Let lift 5 }
    Define still { Sphere { } }  Define sized { Sphere { radius size } }  Define moving { Sphere { center time 0 0 } }
    Instance still  Instance sized  Instance moving
    Group crowd { Repeat i 99 { Box { } } }
    Group lifted { Repeat i 99 { Sphere { center 0 lift 0 } } })");
  Files files;
  Diagnostics diagnostics;
  SceneLoader evaluator(source, {}, files, diagnostics);
  const Scene first = evaluator.evaluate({0, {}}, diagnostics);
  const Scene later = evaluator.evaluate({2, {}}, diagnostics);
  const Scene resized = evaluator.evaluate({2, {{"size", 3}}}, diagnostics);
  CHECK(body_at(first, "still") == body_at(resized, "still"));
  CHECK(body_at(first, "crowd") == body_at(resized, "crowd"));
  CHECK(body_at(first, "sized") == body_at(later, "sized"));
  CHECK(body_at(later, "moving") == body_at(resized, "moving"));
  CHECK(near(exact_size(*first.root).bounds.max, {1, 1, 1}));
  CHECK(near(exact_size(*later.root).bounds.max, {3, 6, 1}));
  CHECK(near(exact_size(*resized.root).bounds.max, {3, 6, 3}));
}

}  // namespace nr::test
