// `at` and `Attach`, against matrices that are multiplied here.

#include <fmt/format.h>

#include "editions/loader.h"
#include "support/catch.h"
#include "support/posed.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

/// Returns the value of an expression that is written before all the nodes.
Point asked(const std::string& expression, const std::string& text, double time = 0) {
  return place_at("Transform answer { Translate (" + expression + ") }\n" + text, "answer", time);
}

bool is_at(Point actual, Point expected, double tolerance = 1e-9) {
  return length(actual - expected) <= tolerance;
}

constexpr Vector kX{1, 0, 0};
constexpr Vector kY{0, 1, 0};
constexpr Vector kZ{0, 0, 1};

/// Two links of length 1. To reach 1 1 0 with this bend, the elbow goes to 1 0 0.
const std::string kTwoLinks =
    "Joint shoulder { axis 0 0 1  angle 10  Transform { Translate 1 0 0\n"
    "  Joint elbow { axis 0 0 1  angle 20  Transform hand { Translate 1 0 0 } } } }\n";

TEST_CASE("language: at gives a node's point in the reader's frame, through instances and keys") {
  const std::string text =
      "Define leg(n) { Transform { Scale 1 -2 3  XRotate (10 * n)  Transform foot { Translate 0 1 "
      "n } } }\n"
      "Transform body { Keyframes { key 0 { }  key 2 { Translate 4 0 0  YRotate 80 } }\n"
      "  Repeat i 3 { Transform { Translate 0 0 i  Instance leg(i) } } }\n"
      "Transform { ZRotate 30  UniformScale 2\n"
      "  Transform { Translate 5 0 0  Translate (at(\"body/leg[2]/foot\", [1 2 3]))  Group point { "
      "} }\n"
      "  Transform fixed { XRotate 7  Attach \"leg[2]/foot\"  YRotate 90 }\n"
      "  Sphere { center (at(\"leg[2]/foot\")) } }";
  const Affine foot = translation({1, 0, 0}) * rotation(kY, 20) * translation({0, 0, 2}) *
                      scaling({1, -2, 3}) * rotation(kX, 20) * translation({0, 1, 2});
  CHECK(is_at(asked("at(\"leg[2]/foot\")", text, 0.5), foot * Point{}));
  CHECK(is_at(place_at(text, "point", 0.5), foot * Point{1, 2, 3}));
  for (const Point corner : {Point{}, Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
    CHECK(is_at(frame_at(text, "fixed", 0.5) * corner, foot * rotation(kY, 90) * corner));
  }
  const Scene scene = scene_of(text, {0.5, {}});
  const Node& sphere = *scene.root->children().back().node->children().back().node;
  CHECK(is_at(rotation(kZ, 30) * scaling({2, 2, 2}) * std::get<Sphere>(*sphere.shape()).center,
              foot * Point{}));
}

TEST_CASE("language: a reference sees the pose after Reach, whose target may be a reference") {
  const std::string arm = "Transform { Translate 0 0 5\n" + kTwoLinks;
  const std::string text = arm + "Reach { effector hand  target (at(\"cup\")) } }\n" +
                           "Transform cup { Translate 1 1 5 }";
  CHECK(is_at(asked("at(\"hand\")", text), {1, 1, 5}, 1e-6));
  CHECK(is_at(asked("at(\"elbow\", [0.5 0 0])", text), {1, 0.5, 5}, 1e-6));
  // A joint's origin does not wait for its own turn.
  CHECK(is_at(
      asked("at(\"hand\")", arm + "Reach { effector hand  target (at(\"shoulder\") + [1 1 0]) } }"),
      {1, 1, 5}, 1e-6));
}

TEST_CASE("language: a reader that a Reach carries still finds its node") {
  const std::string text =
      "Transform post { Translate 7 8 9 }\n"
      "Joint { axis 0 0 1  Transform hand { Translate 1 0 0 }\n"
      "  Transform back { Translate (at(\"post\")) }\n"
      "  Transform tool { Attach \"hand\"  Transform tip { Translate 1 0 0 } } }\n"
      "Reach { effector tip  target 0 2 0 }";
  CHECK(is_at(place_at(text, "back"), {7, 8, 9}));
  CHECK(is_at(place_at(text, "tip"), {0, 2, 0}, 1e-6));
}

TEST_CASE(
    "language: the references in a definition follow a Reach from outside, in that use alone") {
  const std::string text =
      "Define arm {\n" + kTwoLinks + "Transform middle { Translate (at(\"hand\") / 2) } }\n" +
      "Define robot { Instance arm  Transform badge { Attach \"middle\" } }\n"
      "Instance robot as a  Instance robot as b\n"
      "Reach { effector a/hand  target (at(\"cup\")) }  Transform cup { Translate 1 1 0 }";
  const Point written = rotation(kZ, 10) * translation(kX) * rotation(kZ, 20) * Point{1, 0, 0};
  CHECK(is_at(place_at(text, "a/middle"), {0.5, 0.5, 0}, 1e-6));
  CHECK(is_at(asked("at(\"a/badge\")", text), {0.5, 0.5, 0}, 1e-6));
  CHECK(is_at(asked("2 * at(\"b/badge\")", text), written));
}

TEST_CASE("language: a reference follows a clip, and a Reach turns a skeleton's bones") {
  const Sandbox box;
  const auto file = box.write("arm.bvh", R"(HIERARCHY
ROOT hips { OFFSET 0 0 0  CHANNELS 1 Zposition
  JOINT leg { OFFSET 0 -1 0  CHANNELS 0  End Site { OFFSET 0 -1 0 } }
  JOINT arm { OFFSET 0 1 0  CHANNELS 1 Zrotation
    JOINT forearm { OFFSET 2 0 0  CHANNELS 1 Zrotation  End Site { OFFSET 2 0 0 } } } }
MOTION
Frames: 2
Frame Time: 1
0 0 20
1 90 20
)");
  const std::string figure = "Skeleton { file \"" + file.string() + "\" }\n";
  CHECK(is_at(asked("at(\"forearm_End\")", figure, 0.5),
              translation({0, 1, 0.5}) * rotation(kZ, 45) * translation(2 * kX) * rotation(kZ, 20) *
                  Point{2, 0, 0}));

  const std::string reach = figure + "Reach { effector forearm_End  target 1 2 2 ";
  CHECK(is_at(asked("at(\"forearm_End\")", reach + "}", 0.5), {1, 2, 2}, 1e-6));
  CHECK(length(place_at(reach + "}", "forearm", 0.5) - Point{0, 1, 0.5}) == Approx(2));
  CHECK(is_at(place_at(reach + "}", "leg_End", 0.5), {0, -2, 0.5}));
  CHECK_FALSE(is_at(place_at(reach + "from hips }", "leg_End", 0.5), {0, -2, 0.5}, 1e-3));
}

TEST_CASE("language: references may wait for each other, and may decide what is built") {
  CHECK(is_at(place_at("Transform link { Translate 1 0 0 }  Repeat i 50 {\n"
                       "Transform link { Attach (str(\"link[\", i, \"]\"))  Translate 0 1 0 } }",
                       "link[50]"),
              {1, 50, 0}));
  const std::string post = "Transform post { Translate 0 3 0 }\n";
  CHECK(is_at(asked("at(\"x[1]\")",
                    "If (at(\"post\").y > 2) { Let k 5  Transform x { } } Else { Let k 6 }\n"
                    "Transform x { Translate k 0 0 }  Transform x { Translate 9 0 0 }" +
                        post),
              {5, 0, 0}));
  CHECK(is_at(asked("at(\"rung[2]\")",
                    "Repeat i (at(\"post\").y) { Transform rung { Translate 0 i 0 } }" + post),
              {0, 2, 0}));
  CHECK(is_at(asked("at(\"rod/end\")",
                    "Define rod(p) { Transform end { Translate (2 * p) } }\n"
                    "Let p (at(\"post\"))  Instance rod(p)" +
                        post),
              {0, 6, 0}));
  CHECK(is_at(asked("at(\"inner\")",
                    "Define wrap { Children }  Let p (at(\"post\"))\n"
                    "Instance wrap { Transform inner { Translate p } }" +
                        post),
              {0, 3, 0}));
  CHECK(is_at(
      asked("at(\"tip\")",
            "Joint { axis 0 0 1  angle (30 * at(\"post\").y)  Transform tip { Translate 1 0 0 } }" +
                post),
      {0, 1, 0}));
}

TEST_CASE("language: a path means what it does once every node is built") {
  const std::string parts =
      "Define w(p) { Transform tip { Translate p } }  Transform s { Translate 1 0 0 }\n";
  const std::vector<std::pair<const char*, const char*>> cases{
      {"/w/tip", "Instance w(at(\"s\"))  Group q { Instance w([5 0 0]) }"},
      {"left/tip", "Instance w(at(\"s\")) as left  Group left { Group c { Group tip { } } }"},
      {"w[0]/tip", "Let d w  Instance d(at(\"s\"))  Instance w([9 0 0])"},
      {"w[0]/tip",
       "Define v(p) { }  Instance (at(\"s\").x > 0 ? w : v)([1 0 0])  Instance w([9 0 0])"},
      {"seen",
       "Define c { Group a { }  If (at(\"a\").x == 0) { Children }  Transform n { Translate 9 0 0 }"
       "  Transform seen { Attach \"n[0]\" } }  Instance c { Transform n { Translate 1 0 0 } }"}};
  for (const auto& [path, text] : cases) {
    CAPTURE(text);
    CHECK(is_at(asked(fmt::format("at(\"{}\")", path), parts + text), {1, 0, 0}));
  }
}

TEST_CASE("language: a Let among a Joint's fields stands in the frame above the joint") {
  const std::string text =
      "Transform a { Translate 0 2 0 }\n"
      "Joint { Let p (at(\"a\"))  axis 0 0 1  angle (atan2(p.y, p.x))  Let q (at(\"a\"))\n"
      "  Transform tip { Translate 1 0 0 }  Transform back { Translate q } }";
  CHECK(is_at(place_at(text, "tip"), {0, 1, 0}));
  CHECK(is_at(place_at(text, "back"), {0, 2, 0}));
}

TEST_CASE("language: a path may leave out names, if one node fits") {
  const std::string text =
      "Define wheel { Group hub { Transform pin { Translate 0 1 0 } } }\n"
      "Group car { Transform { Translate 1 0 0  Instance wheel as front }  Instance wheel as back\n"
      "  Transform hub { Translate 0 0 7 } }";
  CHECK(is_at(asked("at(\"car/front/pin\")", text), {1, 1, 0}));
  CHECK(is_at(asked("at(\"car/hub\")", text), {0, 0, 7}));
  CHECK_THAT(messages_of(text + "Sphere { center (at(\"car/pin\")) }"),
             holds("could be any of 2 nodes") && holds("/car/front/hub/pin or /car/back/hub/pin"));
  // The second pin is made only once the first has been found.
  CHECK_THAT(
      messages_of("Define rod(p) { Group pin { } }  Group pin { }  Instance rod(at(\"pin\"))"),
      holds("could be any of 2 nodes"));
}

TEST_CASE("language: a reference into 10^12 nodes is resolved without walking them") {
  std::string text =
      "Define level(n) { If (n == 0) { Sphere leaf { } } Else { Repeat i 10 {\n"
      "  Transform { Translate (i * 10^(n - 1)) 0 0  Instance level(n - 1) as d } } } }\n"
      "Instance level(12)";
  std::string path;
  for (const char digit : std::string("314159265358")) {
    path += fmt::format("d[{}]/", digit);
  }
  CHECK(asked("at(\"" + path + "leaf\")", text).x == 314159265358);
}

TEST_CASE("language: a reference makes only its reader move") {
  Files files;
  Diagnostics diagnostics;
  SceneLoader loader(
      std::make_shared<const SourceFile>(
          "scene.txt",
          "Transform mover { Translate time 0 0 }  Transform post { Translate 0 3 0 }\n"
          "Group still { Let p (at(\"post\"))  Repeat i 50 { Sphere { center p  radius (i + 1) } } "
          "}\n"
          "Transform rider { Attach \"mover\"  Group load { Repeat i 50 { Box { } } } }\n"
          "Transform { Translate 0 time 0  Transform pin { Translate 1 0 0 }\n"
          "  Group fixed { Repeat i 50 { Sphere { center (at(\"pin\")) } } } }"),
      {}, files, diagnostics);
  const Scene first = loader.evaluate({0, {}}, diagnostics);
  const Scene second = loader.evaluate({2, {}}, diagnostics);
  for (const char* name : {"still", "load", "fixed"}) {
    CHECK(find_node(*first.root, name).node == find_node(*second.root, name).node);
  }
  CHECK(find_node(*second.root, "load").world_from_local.translation == Vector{2, 0, 0});
}

TEST_CASE("language: references work under a transform that is singular just now") {
  CHECK(messages_of("Transform { UniformScale time  Transform a { Translate 1 0 0 }\n"
                    "  Cylinder { base 0 0 0  top (at(\"a\")) } }\n"
                    "Transform { Attach \"a\"  Sphere { } }")
            .empty());
}

TEST_CASE("language: tree shows the angles that a Reach found") {
  const Sandbox box;
  box.write("arm.txt", kTwoLinks + "Reach { effector hand  target 1 1 0 }");
  CHECK_THAT(box.nestray("tree arm.txt").out,
             holds("Joint shoulder (at 0°)") && holds("Joint elbow (at 90°)"));
}

}  // namespace
}  // namespace nr::test
