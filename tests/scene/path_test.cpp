#include "scene/graph/path.h"

#include "scene/graph/measure.h"
#include "scene/stage.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kGarage = R"(
  Define wheel { Sphere tyre { } }
  Define car { Repeat i 2 { Transform { Translate i 0 0  Instance wheel } }  Instance wheel as spare }
  Group { Instance car }
  Transform { Translate 0 0 5  Instance car }
  Transform spare { Translate 0 9 0 })";

}  // namespace

TEST_CASE("scene: a path joins the names above a node, and numbers only twins") {
  Probe probe(kGarage);
  const Node& root = *probe.scene().root;
  std::string paths;
  for (const PlacedNode& node : list_named_nodes(placed_root(root), 100, 2).nodes) {
    paths += node.path + " ";
  }
  CHECK(paths ==
        "/car[0] /car[0]/wheel[0] /car[0]/wheel[1] /car[0]/spare "
        "/car[1] /car[1]/wheel[0] /car[1]/wheel[1] /car[1]/spare /spare ");
  CHECK(path_of(root, probe.must_hit({1.5, 5, 5}, {0, -1, 0}).route) == "/car[1]/wheel[1]/tyre");
}

TEST_CASE("scene: any unique tail of a path finds its node") {
  const Scene scene = scene_of(kGarage);
  const auto find = [&](const char* tail) { return find_node(*scene.root, tail); };
  CHECK(find("car[1]/wheel[1]/tyre").world_from_local.translation == Vector{1, 0, 5});
  CHECK(find("car[0]/spare").path == "/car[0]/spare");
  CHECK(find("/spare").world_from_local.translation == Vector{0, 9, 0});
  CHECK_THROWS_WITH(
      find("wheel[1]"),
      holds("any of 2 nodes; give more of the path, such as /car[0]/wheel[1] or /car[1]/wheel[1]"));
  CHECK_THROWS_WITH(find("tire"), holds("did you mean 'tyre'?"));
  CHECK_THROWS_WITH(find("car[2]"), holds("indices count from 0"));
}

TEST_CASE("scene: counts and paths work on a graph too large to walk") {
  const Scene scene = scene_of(R"(
    Define d(n) { If (n) { Repeat i 10 { Transform { Translate (i * 10 ^ (n - 1)) 0 0  Instance d(n - 1) } } } Else { Box { } } }
    Instance d(12) as top)");
  const Census census = take_census(*scene.root);
  CHECK(scene.root->summary().primitives == 1e12);
  CHECK(census.use_of("d").in_memory == 13);
  CHECK(census.use_of("d").drawn == 1'111'111'111'111);
  CHECK(conservative_extent(*scene.root).box.max.x == 1e12 - 0.5);
  CHECK(find_node(*scene.root, "top/d[3]/d[1]/d[4]/d[1]/d[5]/d[9]/d[2]/d[6]/d[5]/d[3]/d[5]/d[8]")
            .world_from_local.translation.x == 314159265358);
  CHECK_THROWS_WITH(find_node(*scene.root, "d[3]"), holds("111,111,111,111 nodes"));
}

TEST_CASE("scene: bounds are exact for each shape, however it is turned") {
  const auto corner = [](const std::string& shape) {
    return exact_size(*scene_of("Plane { }  Transform { ZRotate 45 " + shape + " }").root)
        .bounds.max;
  };
  const double half = std::sqrt(0.5);
  CHECK(near(corner("Sphere { }"), {1, 1, 1}));
  CHECK(near(corner("Scale 2 1 1  Sphere { }"), {std::sqrt(2.5), std::sqrt(2.5), 1}));
  CHECK(near(corner("Box { }"), {half, half, 0.5}));
  CHECK(near(corner("Cylinder { }"), {half, 2 * half, 1}));
  CHECK(near(corner("Cone { }"), {half, half, 1}));
  CHECK(near(corner("Capsule { }"), {1, 1 + half, 1}));
  CHECK(near(corner("Disk { }"), {half, half, 1}));
  CHECK(near(corner("Torus { }"), {half + 0.25, half + 0.25, 1.25}));
}

TEST_CASE("scene: lights and cameras are carried by the nodes above them") {
  const Scene scene = scene_of(R"(
    Define car { PerspectiveCamera driver { center 0 1 0 }  SpotLight { position 0 0 -1  direction 0 0 -1 } }
    Transform { Translate 5 0 0  YRotate 90  UniformScale 2  Instance car as first }
    Instance car as second)");
  const Stage stage = set_stage(scene, "first/driver", {9, 9});
  CHECK(near(stage.camera.center, {5, 2, 0}));
  CHECK(near(stage.camera.direction, {-1, 0, 0}));
  REQUIRE(stage.lights.size() == 2);
  CHECK(near(std::get<PointLight>(stage.lights[0].light).position, {3, 0, 0}));
  CHECK(near(std::get<PointLight>(stage.lights[0].light).beam->direction, {-1, 0, 0}));
  CHECK(near(set_stage(scene, std::nullopt, {9, 9}).camera.center, {0, 1, 0}));
}

TEST_CASE("scene: the command line's camera beats the settings', which beats the last") {
  const Scene scene = scene_of(R"(Settings { camera b }  Box cube { }
    PerspectiveCamera a { center 1 0 0 }  PerspectiveCamera b { center 2 0 0 }  PerspectiveCamera c { center 3 0 0 })");
  CHECK(set_stage(scene, "a", {9, 9}).camera.center.x == 1);
  CHECK(set_stage(scene, std::nullopt, {9, 9}).camera.center.x == 2);
  CHECK_THROWS_WITH(set_stage(scene, "cube", {9, 9}), holds("is a Box, not a camera"));
}

}  // namespace nr::test
