// What a scene changes in a Model, and an OBJ file as one.

#include "formats/gltf_writer.h"
#include "scene/graph/measure.h"
#include "support/catch.h"
#include "support/posed.h"

namespace nr::test {
namespace {

/// Two bones along x, of which the first turns 90 degrees about z in 2 seconds. The triangle's
/// corners are 0 0 0, which the first holds, and 2 0 0 and 2 0 1, which the second does.
void add_arm(GltfWriter& gltf) {
  gltf.json["scenes"][0]["nodes"] = {0, 1};
  gltf.json["nodes"] = nlohmann::json::parse(R"([{"name": "skin", "mesh": 0, "skin": 0},
      {"name": "upper", "children": [2]}, {"name": "lower", "translation": [1, 0, 0], "children": [3]},
      {"name": "tip", "translation": [1, 0, 0]}])");
  gltf.json["skins"] = {{{"joints", {1, 2}},
                         {"inverseBindMatrices",
                          gltf.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                                               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1})}}};
  gltf.json["materials"] = {{{"name", "fur"}}};
  gltf.primitive() = {{"material", 0},
                      {"attributes",
                       {{"POSITION", gltf.floats("VEC3", {0, 0, 0, 2, 0, 0, 2, 0, 1})},
                        {"JOINTS_0", gltf.bytes("VEC4", {0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})},
                        {"WEIGHTS_0", gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})}}}};
  const float half = std::sqrt(0.5F);
  const nlohmann::json sampler{{"input", gltf.floats("SCALAR", {0, 2})},
                               {"output", gltf.floats("VEC4", {0, 0, 0, 1, 0, 0, half, half})}};
  const nlohmann::json channel{{"sampler", 0}, {"target", {{"node", 1}, {"path", "rotation"}}}};
  gltf.json["animations"].push_back({{"samplers", {sampler}}, {"channels", {channel}}});
}

/// Returns the corner that is 2 0 0 at rest.
Point skin_corner(const std::string& text, double time = 0) {
  const Scene scene = scene_of(text, {time, {}});
  const PlacedNode skin = find_node(*scene.root, "skin");
  return skin.world_from_local *
         std::get<MeshShape>(*skin.node->children()[0].node->shape()).mesh->positions[1];
}

TEST_CASE(
    "formats: a Part's steps follow the node's own, and its skin and references follow them") {
  GltfWriter gltf;
  add_arm(gltf);
  const std::string text =
      "Transform post { Translate 5 6 7 }  Transform seen { Translate (at(\"tip\")) }\n" +
      gltf.block(
          "animation 0  Part lower { YRotate 30  Transform hat { Translate 0 1 0 }\n"
          "  Transform back { Attach \"post\" } }");
  const Affine lower = rotation({0, 0, 1}, 45) * translation({1, 0, 0}) * rotation({0, 1, 0}, 30);
  CHECK(near(place_at(text, "hat", 1), as_vector(lower * Point{0, 1, 0})));
  CHECK(near(place_at(text, "seen", 1), as_vector(lower * Point{1, 0, 0})));
  CHECK(near(skin_corner(text, 1), as_vector(lower * Point{1, 0, 0})));
  CHECK(near(place_at(text, "back", 1), {5, 6, 7}));

  const std::string dragged = "Transform post { Translate 5 6 7 }" +
                              gltf.block("animation 0  Part lower { Translate (at(\"post\")) }");
  CHECK(near(place_at(dragged, "lower", 1), {5, 6, 7}));
}

TEST_CASE("formats: a Reach turns a model's bones, and its skin follows") {
  GltfWriter gltf;
  add_arm(gltf);
  const std::string text = "Transform { Translate 0 0 3 " + gltf.block("animation 0") + "}" +
                           "Reach { effector tip  target (at(\"upper\") + [0.5 1 0.5]) }\n"
                           "Transform seen { Translate (at(\"tip\")) }";
  CHECK(near(place_at(text, "seen", 1), {0.5, 1, 3.5}));
  CHECK(near(skin_corner(text, 1), {0.5, 1, 3.5}));
}

TEST_CASE("formats: a Model hides parts, keeps only one, and takes the scene's materials") {
  GltfWriter gltf;
  add_arm(gltf);
  const std::string hidden = gltf.block("Part lower { hide  Sphere stump { } }");
  CHECK(near(skin_corner(hidden), {1, 0, 0}));
  CHECK(near(place_at(hidden, "stump"), {1, 0, 0}));
  CHECK_THROWS_AS(place_at(hidden, "tip"), Failure);
  CHECK(scene_of(gltf.block("Part skin { hide }")).root->summary().primitives == 0);

  CHECK(near(place_at(gltf.block("only lower  animation 0"), "tip", 1), {1, 0, 0}));
  CHECK(scene_of(gltf.block("only lower")).root->summary().primitives == 0);

  gltf.json["materials"][0]["doubleSided"] = true;
  const std::string blue = "Material blue { diffuseColor 0 0 1 }";
  CHECK(Probe(blue + gltf.block("Replace fur blue")).diffuse_at(1.5, 0.2) == Color{0, 0, 1});
  CHECK_THAT(messages_of(blue + gltf.block("Replace hair blue")), holds("it has 'fur'"));
  CHECK_THAT(messages_of(gltf.block("Part lwoer { }")), holds("did you mean 'lower'?"));
  CHECK_THAT(messages_of(gltf.block("only lower  Part upper { }")),
             holds("the part that 'only' keeps has no node named 'upper'"));
}

TEST_CASE("formats: an OBJ file's objects and groups are a Model's nodes") {
  const Sandbox box;
  box.write("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n");
  const auto file = box.write("a.obj",
                              "mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nv 2 0 0\nv 2 0 1\nv 3 0 0\n"
                              "v 4 0 0\nv 4 0 1\nv 5 0 0\nv 6 0 0\nv 6 0 1\nv 7 0 0\n"
                              "o car\nusemtl red\nf 1 2 3\ng front wheel\nf 4 5 6\n"
                              "o lamp\nusemtl green\nf 7 8 9\no car\ng front wheel\nf 10 11 12\n");
  const std::string model =
      "Material blue { diffuseColor 0 0 1 }  Model { file \"" + file.string() + "\" ";
  Probe probe(model + "Replace red blue  Part lamp { Translate 0 0 5 } }");
  const auto path_at = [&](double x, double z) {
    return path_of(*probe.scene().root, probe.must_hit({x, 9, z}, {0, -1, 0}).route);
  };
  CHECK(path_at(0.2, 0.2) == "/car");
  CHECK(path_at(2.2, 0.2) == "/car/front wheel");
  CHECK(path_at(4.2, 5.2) == "/lamp");
  CHECK(path_at(6.2, 0.2) == "/car/front wheel");
  CHECK(probe.diffuse_at(2.2, 0.2) == Color{0, 0, 1});
  CHECK(probe.diffuse_at(6.2, 0.2) == Color{0, 1, 0});
  const Bounds wheel = exact_size(*scene_of(model + "only \"front wheel\" }").root).bounds;
  CHECK((near(wheel.min, {2, 0, 0}) && near(wheel.max, {7, 0, 1})));
}

}  // namespace
}  // namespace nr::test
