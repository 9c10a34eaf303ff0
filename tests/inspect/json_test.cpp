#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "math/angle.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

using Json = nlohmann::json;

Json answer_to(const Sandbox& box, const std::string& arguments) {
  const Outcome outcome = box.nestray(arguments + " --json");
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return Json::parse(outcome.out);
}

std::string example(const std::string& name) {
  return "'" + in_project("scenes/" + name).string() + "'";
}

}  // namespace

TEST_CASE("inspect: info counts what is in memory and what is drawn") {
  const Sandbox box;
  box.write("wheel.txt",
            "Define wheel { Triangle { vertex0 0 0 0  vertex1 1 0 0  vertex2 0 1 0 } }  Define "
            "spare { }");
  box.write("s.txt", R"(Include wheel.txt
    Define car(length = 3) { Sphere { }  Repeat i 4 { Transform { Translate length 0 i  Scale 2 1 1  Instance wheel } } }
    Plane { }  Instance car  Instance car(4))");
  const Json info = answer_to(box, "info s.txt");
  CHECK(info["edition"] == "native");
  CHECK(info["primitives"] == 11);
  CHECK(info["triangles"] == 8);
  CHECK(info["area"] == 8);
  // The root, a plane and two instances; two cars of 1 + 1 + 1 + 4 * 2; a wheel and its triangle.
  CHECK(info["nodes"] == 28);
  CHECK(info["depth"] == 5);
  CHECK(info["bounds"] == Json::parse(R"({"min": [-1, -1, -1], "max": [6, 1, 3]})"));
  CHECK(info["files"] == Json{"s.txt", "wheel.txt"});
  CHECK(info["definitions"] == Json::parse(R"([{"name": "car", "in_memory": 2, "drawn": 2},
    {"name": "wheel", "in_memory": 1, "drawn": 8}, {"name": "spare", "in_memory": 0, "drawn": 0}])"));
}

TEST_CASE("inspect: the forest is more than 10^12 primitives in a few hundred nodes") {
  const Sandbox box;
  const Json info = answer_to(box, "info " + example("forest.txt"));
  CHECK(info["primitives"] == (std::int64_t{1} << 24) * (65536 + 21845) + 1);
  CHECK(info["nodes"] < 500);
  CHECK(info["area"].is_null());
  const Json tree = answer_to(box, "tree --limit 50 " + example("forest.txt"));
  CHECK(tree["nodes"].size() == 50);
  CHECK(tree["truncated"] == true);
  CHECK(box.nestray("tree " + example("forest.txt") + " | wc -l").out.size() <= 4);
}

TEST_CASE("inspect: the robot arm's hand is where its matrices put it") {
  const Sandbox box;
  Dice dice(5);
  for (int i = 0; i < 20; ++i) {
    const double base = dice.between(-180, 180);
    const double shoulder = dice.between(-90, 90);
    const double elbow = dice.between(-150, 150);
    const Json nodes =
        answer_to(box, fmt::format("tree {} --node hand -D base={} -D shoulder={} -D elbow={}",
                                   example("robot-arm.txt"), base, shoulder, elbow))["nodes"];
    // T(0, 0.6, 0) Rz(shoulder) T(0, 1.5, 0) Rz(elbow) T(0, 1.2, 0), turned by Ry(base), multiplied
    // out by hand.
    const double cos_base = std::cos(radians(base));
    const double sin_base = std::sin(radians(base));
    const double c = std::cos(radians(shoulder + elbow));
    const double s = std::sin(radians(shoulder + elbow));
    const double reach = -1.5 * std::sin(radians(shoulder)) - 1.2 * s;
    const double height = 0.6 + 1.5 * std::cos(radians(shoulder)) + 1.2 * c;
    const std::array<std::array<double, 4>, 4> expected{
        {{cos_base * c, -cos_base * s, sin_base, cos_base * reach},
         {s, c, 0, height},
         {-sin_base * c, sin_base * s, cos_base, -sin_base * reach},
         {0, 0, 0, 1}}};
    REQUIRE(nodes.size() == 1);
    CHECK(nodes[0]["path"] == "/base/lower_arm/upper_arm/hand");
    for (std::size_t k = 0; k < 16; ++k) {
      CHECK(nodes[0]["world"][k].get<double>() ==
            Approx(expected[k / 4][k % 4]).margin(1e-12).epsilon(0));
    }
  }
}

TEST_CASE("inspect: the car's wheels roll without slipping") {
  const Sandbox box;
  // At a speed of 2, a wheel of radius 0.4 takes pi / 10 seconds for a quarter turn.
  const Json world = answer_to(box, fmt::format("tree {} --node 'wheel[3]' --time {}",
                                                example("car.txt"), kPi / 10))["nodes"][0]["world"];
  CHECK(world[3].get<double>() == Approx(1 + 0.4 * kPi / 2));
  CHECK(world[1].get<double>() == Approx(1));
}

TEST_CASE("inspect: check reports on every file, as text or as JSON") {
  const Sandbox box;
  box.write("good.txt", "Sphere { }");
  box.write("bad.txt", "Sphere { raduis\xFF 1 }");
  box.write("away.txt", "PerspectiveCamera { center 0 0 5  direction 0 0 1 }  Sphere { }");
  const Outcome all = box.nestray("check bad.txt good.txt away.txt");
  CHECK(all.status == 2);
  CHECK(all.out == "bad.txt: 1 error, 0 warnings\ngood.txt: ok\naway.txt: 0 errors, 1 warning\n");
  CHECK_THAT(all.err,
             holds("away.txt:1:1: warning: this camera sees nothing; the shapes are behind it"));
  CHECK(box.nestray("check away.txt").status == 0);
  CHECK(box.nestray("check away.txt --strict").status == 2);
  CHECK_FALSE(box.has("good.png"));

  const Json found = Json::parse(box.nestray("check bad.txt --json").out);
  CHECK(found["ok"] == false);
  CHECK(found["diagnostics"][0]["column"] == 10);
}

TEST_CASE("inspect: tree shows a shared subgraph once, and names stay text in its graph") {
  const Sandbox box;
  box.write(
      "s.txt",
      R"(Define wheel { Torus { } }  Group a"\N&amp; { Instance wheel  Instance wheel as spare })");
  const std::string text = box.nestray("tree s.txt").out;
  CHECK(text.find("Torus") == text.rfind("Torus"));
  CHECK_THAT(text, holds("Instance wheel as spare (shared with wheel above)"));
  CHECK_THAT(box.nestray("tree s.txt --depth 2").out, !holds("Torus"));
  const std::string dot = box.nestray("tree s.txt --dot").out;
  CHECK_THAT(dot, holds(R"(n1 [label="Group a\"\\N&amp;amp;")"));
  CHECK_THAT(dot, holds("n1 -> n2;\n  n1 -> n2 [label=\"spare\"];"));
}

TEST_CASE("inspect: tree and info show an area light as one light") {
  const Sandbox box;
  box.write("s.txt", "Define lamp { AreaLight { } }  Repeat i 3 { Instance lamp }  PointLight { }");
  const std::string flags = GENERATE("", " --dot");
  CHECK_THAT(box.nestray("tree s.txt" + flags).out, holds("AreaLight") && !holds("Rectangle"));
  CHECK_THAT(box.nestray("info s.txt").out, holds("lights       4\n"));
  CHECK(nlohmann::json::parse(box.nestray("info s.txt --json").out)["lights"] == 4);
}

}  // namespace nr::test
