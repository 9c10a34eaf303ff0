// glTF models, through the language.

#include <fmt/format.h>

#include "base/files/read.h"
#include "formats/gltf_writer.h"
#include "image/codecs/encode.h"
#include "scene/graph/measure.h"
#include "scene/stage.h"
#include "support/catch.h"
#include "support/posed.h"

namespace nr::test {
namespace {

using Json = nlohmann::json;

Json json_of(const char* text) {
  return Json::parse(text);
}

ExactSize model_size(const std::string& text, double time = 0) {
  return exact_size(*scene_of(text, {time, {}}).root);
}

/// As a picture stores it, under white ambient light, at a point of the xy plane.
Color color_on_model(const std::string& text, double x, double y) {
  Job job;
  job.size = {1, 1};
  const Scene scene =
      scene_of(text + fmt::format("Background {{ color 0 0 1  ambientLight 1 1 1 }} "
                                  "OrthographicCamera {{ center {} {} 5  size 0.001 }}",
                                  x, y));
  return picture_of(scene, job, {false, false, encoding_of(scene.settings)}).stored(0, 0);
}

/// Red and clear on top, and grey and green below. The triangle's x is u, and its y is v.
void add_texture(GltfWriter& gltf) {
  Picture picture(2, 2, {true});
  picture.set(0, 0, {1, 0, 0});
  picture.set(1, 0, {1, 1, 1}, 0);
  picture.set(0, 1, grey(0.4));
  picture.set(1, 1, {0, 1, 0});
  const std::string png = encode_picture(picture, FileFormat::Png);
  gltf.json["images"] = {{{"bufferView", gltf.view(std::vector<char>(png.begin(), png.end()))}}};
  gltf.json["textures"] = json_of(R"([{"source": 0}])");
  gltf.json["materials"] =
      json_of(R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
  gltf.primitive()["material"] = 0;
  gltf.primitive()["attributes"]["POSITION"] = gltf.floats("VEC3", {0, 0, 0, 4, 0, 0, 0, 4, 0});
  gltf.primitive()["attributes"]["TEXCOORD_0"] = gltf.floats("VEC2", {0, 0, 4, 0, 0, 4});
}

void add_channel(GltfWriter& gltf, const char* path, const char* interpolation, std::size_t output,
                 int node = 0) {
  const Json sampler{{"input", gltf.floats("SCALAR", {0, 2})},
                     {"output", output},
                     {"interpolation", interpolation}};
  const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
  gltf.json["animations"].push_back(
      {{"name", interpolation}, {"samplers", {sampler}}, {"channels", {channel}}});
}

TEST_CASE("formats: glTF nodes join the graph by name, and share their mesh") {
  GltfWriter gltf;
  gltf.json["nodes"] = json_of(R"([
    {"name": "a/b", "translation": [0, 0, 3], "rotation": [0, 0, 1, 1], "scale": [2, 2, 2], "children": [1, 2]},
    {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1]}, {"mesh": 0, "scale": [0, 1, 1]}])");
  CHECK(near(place_at(gltf.block(), "a_b/node1"), {0, 10, 3}));
  const Scene scene = scene_of(gltf.block());
  const auto mesh_of = [&](const char* name) {
    return std::get<MeshShape>(*find_node(*scene.root, name).node->children()[0].node->shape())
        .mesh;
  };
  CHECK(mesh_of("node1") == mesh_of("node2"));
  CHECK(scene.root->summary().primitives == 2);
  CHECK(exact_size(*scene.root).area == Approx(2));
}

TEST_CASE("formats: glTF strips and fans keep their winding, and lines are a warning") {
  GltfWriter gltf;
  gltf.primitive()["attributes"]["POSITION"] =
      gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  for (const auto& [mode, order] : std::vector<std::pair<int, std::vector<std::uint8_t>>>{
           {4, {0, 1, 2, 1, 3, 2}}, {5, {0, 1, 2, 3}}, {6, {0, 1, 3, 2}}}) {
    gltf.primitive()["mode"] = mode;
    gltf.primitive()["indices"] = gltf.bytes("SCALAR", order);
    Probe probe(gltf.block());
    for (const Point above : {Point{0.1, 0.3, 1}, {0.9, 0.7, 1}}) {
      CHECK(near(probe.must_hit(above, {0, 0, -1}).outward, {0, 0, 1}));
    }
  }
  gltf.primitive()["mode"] = 1;
  CHECK_THAT(messages_of(gltf.block()), holds("warning") && holds("points or lines"));
}

TEST_CASE("formats: glTF accessors may be strided, normalised and sparse") {
  GltfWriter gltf;
  const std::size_t index = gltf.accessor<std::int16_t>(
      "VEC3", GltfWriter::kShort, {0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9});
  gltf.json["bufferViews"].back()["byteStride"] = 8;
  gltf.json["accessors"][index].update({{"count", 3}, {"normalized", true}});
  gltf.primitive()["attributes"]["POSITION"] = index;
  CHECK(near(model_size(gltf.block()).bounds.min, {0, -1, 0}));
  CHECK(near(model_size(gltf.block()).bounds.max, {1, 0, 0}));
  gltf.primitive()["attributes"]["POSITION"] = 0;
  gltf.json["accessors"][0]["sparse"] = {
      {"count", 2},
      {"indices",
       {{"bufferView", gltf.view<std::uint8_t>({1, 2})}, {"componentType", GltfWriter::kByte}}},
      {"values", {{"bufferView", gltf.view<float>({3, 0, 0, 0, 4, 0})}}}};
  gltf.json["accessors"][0].erase("bufferView");
  CHECK(model_size(gltf.block()).area == Approx(6));
}

TEST_CASE("formats: glTF instances are placed inside their node") {
  GltfWriter gltf;
  gltf.json["nodes"][0]["translation"] = {0, 0, 7};
  gltf.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", gltf.floats("VEC3", {0, 0, 0, 5, 0, 0})},
      {"SCALE", gltf.floats("VEC3", {1, 1, 1, 2, 2, 2})}};
  CHECK(model_size(gltf.block()).area == Approx(2.5));
  CHECK(near(model_size(gltf.block()).bounds.max, {7, 2, 7}));
}

TEST_CASE("formats: glTF animations step, blend and follow splines, and hold or loop") {
  GltfWriter gltf;
  const std::size_t moves = gltf.floats("VEC3", {0, 0, 0, 4, 0, 0});
  add_channel(gltf, "translation", "LINEAR", moves);
  add_channel(gltf, "translation", "STEP", moves);
  // It leaves at 3 a second in y, and so is at 2 s x 3 / 8 halfway.
  add_channel(gltf, "translation", "CUBICSPLINE",
              gltf.floats("VEC3", {9, 9, 9, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 0, 9, 9, 9}));
  CHECK(near(place_at(gltf.block(), "a", 1), {0, 0, 0}));
  CHECK(near(place_at(gltf.block("animation 0"), "a", 0.5), {1, 0, 0}));
  CHECK(near(place_at(gltf.block("animation LINEAR"), "a", 2.5), {4, 0, 0}));
  CHECK(near(place_at(gltf.block("loop"), "a", 2.5), {1, 0, 0}));
  CHECK(near(place_at(gltf.block("animation \"STEP\""), "a", 1.9), {0, 0, 0}));
  CHECK(near(place_at(gltf.block("animation 2"), "a", 1), {2, 0.75, 0}));
  CHECK_THAT(messages_of(gltf.block("animation 3")), holds("it has 0 'LINEAR', 1 'STEP'"));
}

TEST_CASE("formats: a glTF mesh is morphed, then skinned, whatever its node's own place") {
  GltfWriter gltf;
  gltf.primitive()["targets"] = {{{"POSITION", gltf.floats("VEC3", {0, 0, 0, 2, 0, 0, 0, 0, 0})}}};
  gltf.json["meshes"][0]["weights"] = {0.5};
  add_channel(gltf, "weights", "LINEAR", gltf.floats("SCALAR", {0, 1}));
  CHECK(near(model_size(gltf.block()).bounds.max, {2, 1, 0}));
  CHECK(near(model_size(gltf.block("animation 0"), 0.5).bounds.max, {1.5, 1, 0}));

  gltf.json["nodes"] =
      json_of(R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {}, {"scale": [3, 1, 1]}])");
  gltf.json["skins"] = json_of(R"([{"joints": [1, 2]}])");
  gltf.primitive()["attributes"]["JOINTS_0"] =
      gltf.bytes("VEC4", {0, 0, 0, 0, 0, 1, 99, 0, 0, 0, 0, 0});
  gltf.primitive()["attributes"]["WEIGHTS_0"] =
      gltf.floats("VEC4", {1, 0, 0, 0, 2, 2, 0, 0, 1, 0, 0, 0});
  CHECK(near(model_size(gltf.block()).bounds.max, {4, 1, 0}));
}

TEST_CASE("formats: glTF colours look the same under either encoding") {
  const std::string encoding = GENERATE("", "Settings { encoding srgb } ");
  GltfWriter gltf;
  add_texture(gltf);
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), {1, 0, 0}, 0.01));
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.75), grey(0.4), 0.01));
  // Linear 0.214 is stored as a half.
  gltf.json["materials"][0] =
      json_of(R"({"pbrMetallicRoughness": {"baseColorFactor": [0.214, 1, 0, 1]}})");
  gltf.primitive()["attributes"]["COLOR_0"] =
      gltf.floats("VEC3", {1, 0.214F, 1, 1, 0.214F, 1, 1, 0.214F, 1});
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), {0.5, 0.5, 0}, 0.01));
  gltf.json["materials"][0] = json_of(R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
    "emissiveFactor": [0.214, 1, 1], "emissiveTexture": {"index": 0}})");
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), {0.5, 0, 0}, 0.01));
}

TEST_CASE("formats: glTF samplers repeat, clamp and mirror, and textures may be moved") {
  GltfWriter gltf;
  add_texture(gltf);
  CHECK(near(color_on_model(gltf.block(), 1.25, 0.75), grey(0.4), 0.01));
  gltf.json["textures"][0]["sampler"] = 0;
  gltf.json["samplers"] = json_of(R"([{"wrapS": 33071}])");
  CHECK(near(color_on_model(gltf.block(), 1.75, 1.75), {0, 1, 0}, 0.01));
  CHECK(near(color_on_model(gltf.block(), 0.25, 1.25), {1, 0, 0}, 0.01));
  gltf.json["samplers"] = json_of(R"([{"wrapS": 33648, "wrapT": 33648, "magFilter": 9728}])");
  CHECK(near(color_on_model(gltf.block(), 1.4, 1.4), {0, 1, 0}, 0.01));
  gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
      json_of(R"({"KHR_texture_transform": {"offset": [0.5, 0.5], "scale": [0.1, 0.1]}})");
  CHECK(near(color_on_model(gltf.block(), 2, 1.5), {0, 1, 0}, 0.01));
}

TEST_CASE("formats: a glTF alpha mask lets rays and light through its holes") {
  GltfWriter gltf;
  add_texture(gltf);
  const std::string wall = "Plane { normal 0 0 1  offset -2 }";
  CHECK(Probe(gltf.block() + wall).must_hit({0.75, 0.25, 1}, {0, 0, -1}).t == Approx(1));
  gltf.json["materials"][0]["alphaMode"] = "MASK";
  const std::string two =
      gltf.block() + "Transform { Translate 0 0 -1 " + gltf.block() + " }" + wall;
  CHECK(Probe(two).must_hit({0.75, 0.25, 1}, {0, 0, -1}).t == Approx(3));
  CHECK(Probe(two).must_hit({0.25, 0.25, 1}, {0, 0, -1}).t == Approx(1));
  const auto lit_at = [&](const std::string& x) {
    return middle_color(two + "DirectionalLight { direction 0 0 -1 } PerspectiveCamera { center " +
                        x + " 0.25 -1.5 }");
  };
  CHECK(near(lit_at("0.75"), grey(0.8)));
  CHECK(near(lit_at("0.25"), grey(0)));
}

TEST_CASE("formats: polished glTF metal mirrors in its colour, and rough metal does not") {
  GltfWriter gltf;
  gltf.primitive()["material"] = 0;
  const auto phong_at = [&](double roughness) {
    gltf.json["materials"][0]["pbrMetallicRoughness"] = {{"baseColorFactor", {1, 0, 0, 1}},
                                                         {"roughnessFactor", roughness}};
    Probe probe(gltf.block());
    return std::get<Phong>(probe.must_hit({0.2, 0.2, 1}, {0, 0, -1}).material->look);
  };
  CHECK(phong_at(0).reflective.r > 0.7);
  CHECK(phong_at(0).reflective.g == 0);
  CHECK(phong_at(0.5).exponent == Approx(30));
  CHECK(is_black(phong_at(1).reflective));
}

TEST_CASE("formats: a glTF material's physical data are kept, unless it is unlit") {
  GltfWriter gltf;
  add_texture(gltf);
  gltf.json["materials"][0] = json_of(R"({"emissiveFactor": [1, 0.5, 0],
    "pbrMetallicRoughness":
      {"baseColorFactor": [0.5, 0.25, 1, 1], "metallicFactor": 0.1, "roughnessFactor": 0.2},
    "normalTexture": {"index": 0, "scale": 0.3},
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
      "KHR_materials_transmission": {"transmissionFactor": 0.4}, "KHR_materials_ior": {"ior": 1.3},
      "KHR_materials_volume":
        {"thicknessFactor": 1, "attenuationColor": [1, 0.5, 1], "attenuationDistance": 2},
      "KHR_materials_specular": {"specularFactor": 0.8, "specularTexture": {"index": 0}},
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.6, "clearcoatRoughnessFactor": 0.7},
      "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.9}}})");
  const auto physical_now = [&] {
    Probe probe("Settings { encoding srgb }" + gltf.block());
    return std::get<Phong>(probe.must_hit({0.2, 0.2, 1}, {0, 0, -1}).material->look).physical;
  };
  const Physical physical = *physical_now();
  CHECK(near(physical.color, {0.5, 0.25, 1}));
  CHECK(near(physical.emissive, {4, 2, 0}));
  CHECK(near(physical.absorption, {0, std::log(2) / 2, 0}));
  CHECK(std::array{physical.metallic, physical.roughness, physical.normal_scale,
                   physical.transmission, physical.refraction_index, physical.clearcoat,
                   physical.clearcoat_roughness,
                   physical.translucency} == std::array{0.1, 0.2, 0.3, 0.4, 1.3, 0.6, 0.7, 0.9});
  CHECK(!physical.is_thin);
  CHECK(physical.specular == 0.8);
  // A quarter of the picture is clear.
  CHECK(mean_texel(physical.specular_texture.texture).r == Approx(0.75));
  CHECK(near(physical.normal_texture.texture->texel(0, 1), grey(0.4), 0.001));
  gltf.json["materials"][0]["extensions"]["KHR_materials_unlit"] = Json::object();
  CHECK(!physical_now());
}

TEST_CASE("formats: each glTF texture has its own coordinates, transform and sampler") {
  GltfWriter gltf;
  add_texture(gltf);
  // The second set has y for u, and half of x for v.
  gltf.primitive()["attributes"]["TEXCOORD_1"] = gltf.floats("VEC2", {0, 0, 0, 2, 4, 0});
  gltf.json["textures"].push_back({{"source", 0}, {"sampler", 0}});
  gltf.json["samplers"] = json_of(R"([{"wrapS": 33071}])");
  gltf.json["materials"][0] = json_of(R"({"normalTexture": {"index": 1, "texCoord": 1},
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture":
      {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.1, 0.2]}}}}})");
  const double scale = GENERATE(3, 0);
  gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
           ["KHR_texture_transform"]["scale"] = {scale, scale};
  if (scale == 0) {
    gltf.json["materials"][0].erase("normalTexture");  // The written set now takes second place.
  }
  Probe probe("Transform { UniformScale 2 " + gltf.block() + " }");
  const Hit hit = probe.must_hit({1, 0.5, 1}, {0, 0, -1});
  const Physical& physical = *std::get<Phong>(hit.material->look).physical;
  // glTF's v runs down.
  const auto is_at = [&](const TextureSlot& slot, double u, double v) {
    const auto own = slot.coordinates_at(hit.texture);
    return own[0].value == Approx(u) && own[1].value == Approx(1 - v);
  };
  CHECK(is_at(physical.color_texture, 0.5 * scale, 0.25 * scale));
  CHECK(is_at(physical.roughness_texture, 0.6, 0.45));
  if (scale != 0) {
    CHECK(is_at(physical.normal_texture, 0.25, 0.25));
    const auto [u, v] = physical.normal_texture.coordinates_at(hit.texture);
    CHECK(near(u.gradient, {0, 0.5, 0}));
    CHECK(near(v.gradient, {-0.25, 0, 0}));
    CHECK((!u.repeats && v.repeats));
  }
}

TEST_CASE("formats: a glTF camera gives way to the scene's own, and lights are stopped down") {
  GltfWriter gltf;
  gltf.json["scenes"][0]["nodes"] = {0, 1};
  gltf.json["nodes"][1] = json_of(R"({"name": "eye", "camera": 0, "translation": [0.5, 0.5, 4],
    "extensions": {"KHR_lights_punctual": {"light": 0}}})");
  gltf.json["cameras"] = json_of(
      R"([{"type": "perspective", "perspective": {"yfov": 0.9272952, "aspectRatio": 2, "znear": 1}}])");
  gltf.json["extensions"]["KHR_lights_punctual"]["lights"] =
      json_of(R"([{"type": "point", "intensity": 54000}])");
  const Stage stage = set_stage(scene_of(gltf.block()), {}, {2, 1});
  CHECK(std::get<Perspective>(stage.camera.lens).angle == Approx(90));
  CHECK(near(stage.camera.center, {0.5, 0.5, 4}));
  CHECK(near(std::get<PointLight>(stage.lights.at(0).light).color, grey(16)));
  const Scene both = scene_of("PerspectiveCamera { center 7 0 0 } " + gltf.block());
  CHECK(near(set_stage(both, {}, {2, 1}).camera.center, {7, 0, 0}));
  CHECK(near(set_stage(both, "eye", {2, 1}).camera.center, {0.5, 0.5, 4}));
  gltf.json["cameras"][0]["perspective"].erase("aspectRatio");
  gltf.json["nodes"][2]["extensions"] = gltf.json["nodes"][1]["extensions"];  // It is in no scene.
  const Stage shapeless = set_stage(scene_of(gltf.block()), {}, {2, 1});
  CHECK(std::get<Perspective>(shapeless.camera.lens).angle == Approx(90));
  CHECK(near(std::get<PointLight>(shapeless.lights.at(0).light).color, grey(16)));
}

TEST_CASE("formats: a glTF lamp's exposure does not depend on the size of the floor") {
  const auto lamp_over = [](double side, const char* generator) {
    GltfWriter gltf;
    gltf.json["asset"]["generator"] = generator;
    gltf.json["scenes"][0]["nodes"] = {0, 1, 2};
    gltf.json["nodes"][1] = {
        {"mesh", 0}, {"scale", {side, side, 1}}, {"translation", {-1, -1, -1}}};
    gltf.json["nodes"][2] = json_of(
        R"({"translation": [0, 0, 5], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    gltf.json["extensions"]["KHR_lights_punctual"]["lights"] =
        json_of(R"([{"type": "point", "intensity": 54351.4}])");
    return std::get<PointLight>(set_stage(scene_of(gltf.block()), {}, {1, 1}).lights[0].light)
        .color;
  };
  const double side = GENERATE(3.0, 3000.0);
  CHECK(near(lamp_over(side, "other"), grey(25)));
  // Blender shows white at a distance d from a lamp of 1000 W as 1000 / (4 pi^2 d^2).
  CHECK(near(lamp_over(side, "Khronos glTF Blender I/O v3.4.50"), grey(25.33), 0.01));
}

TEST_CASE("formats: all of a glTF file's animations play, but for those that would clash") {
  GltfWriter gltf;
  gltf.json["scenes"][0]["nodes"] = {0, 1};
  gltf.json["nodes"][1] = {{"name", "b"}, {"mesh", 0}};
  add_channel(gltf, "translation", "LINEAR", gltf.floats("VEC3", {0, 0, 0, 4, 0, 0}));
  add_channel(gltf, "translation", "LINEAR", gltf.floats("VEC3", {9, 9, 9, 9, 9, 9}));
  add_channel(gltf, "pointer", "LINEAR", gltf.floats("VEC3", {0, 0, 0, 0, 6, 0}));
  Json& target = gltf.json["animations"][2]["channels"][0]["target"];
  target.erase("node");
  target["extensions"]["KHR_animation_pointer"]["pointer"] = "/nodes/1/translation";
  CHECK(near(place_at(gltf.block("animation all"), "a", 1), {2, 0, 0}));
  CHECK(near(place_at(gltf.block("animation all"), "b", 1), {0, 3, 0}));
  CHECK_THAT(gltf.nestray("tree m.gltf --time 1 --node b").out, holds("(0, 3, 0)"));
  target["extensions"]["KHR_animation_pointer"]["pointer"] = "/materials/0/emissiveFactor";
  CHECK_THAT(messages_of(gltf.block()), holds("warning") && holds("KHR_animation_pointer"));
}

TEST_CASE("formats: a glTF camera sees only between its near and far planes") {
  GltfWriter gltf;
  gltf.json["scenes"][0]["nodes"] = {0, 1};
  gltf.json["nodes"][1] =
      json_of(R"({"camera": 0, "translation": [0.2, 0.2, 4], "scale": [9, 9, 9]})");
  const std::string kind = GENERATE("perspective", "orthographic");
  const auto sees_it = [&](double near, double far) {
    gltf.json["cameras"][0] = {
        {"type", kind},
        {kind, {{"yfov", 1}, {"xmag", 1}, {"ymag", 1}, {"znear", near}, {"zfar", far}}}};
    return middle_color(gltf.block() + "Background { color 0 0 0 }").r > 0;
  };
  CHECK(sees_it(3.9, 4.1));
  CHECK(!sees_it(4.1, 9));
  CHECK(!sees_it(1, 3.9));
  gltf.json["nodes"][1]["translation"][2] = -1;
  CHECK(!sees_it(0.1, 9));
}

TEST_CASE("formats: the back of a glTF material shows only if it is doubleSided") {
  GltfWriter gltf;
  add_texture(gltf);
  CHECK(!Probe(gltf.block()).hit({1, 1, -1}, {0, 0, 1}));
  CHECK(Probe(gltf.block()).hit({1, 1, 1}, {0, 0, -1}));
  gltf.json["materials"][0]["doubleSided"] = true;
  CHECK(Probe(gltf.block()).hit({1, 1, -1}, {0, 0, 1}));
}

TEST_CASE("formats: glTF blends in linear light, by a factor, a texture or vertex colours") {
  const std::string encoding = GENERATE("", "Settings { encoding srgb } ");
  GltfWriter gltf;
  add_texture(gltf);
  const Json unlit =
      json_of(R"({"extensions": {"KHR_materials_unlit": {}}, "alphaMode": "BLEND"})");
  // Red over blue. Linear 0.4 is stored as 0.665, and 0.6 as 0.798.
  const Color blend{0.665, 0, 0.798};
  gltf.json["materials"][0].update(unlit);
  Picture picture(1, 1, {true});
  picture.set(0, 0, {1, 0, 0}, 0.4);
  gltf.json["images"][0] = {
      {"uri", gltf.write("t.png", encode_picture(picture, FileFormat::Png)).filename()}};
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), blend, 0.01));
  gltf.json["materials"][0]["pbrMetallicRoughness"] = {{"baseColorFactor", {1, 0, 0, 0.4}}};
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), blend, 0.01));
  gltf.json["materials"][0] = unlit;
  gltf.primitive()["attributes"]["COLOR_0"] =
      gltf.floats("VEC4", {1, 0, 0, 0.4F, 1, 0, 0, 0.4F, 1, 0, 0, 0.4F});
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), blend, 0.01));
  gltf.json["materials"][0]["alphaMode"] = "OPAQUE";
  CHECK(near(color_on_model(encoding + gltf.block(), 0.25, 0.25), {1, 0, 0}, 0.01));
}

TEST_CASE("formats: glTF glass follows its transmission texture, and absorbs by distance") {
  GltfWriter gltf;
  add_texture(gltf);
  gltf.json["materials"][0] = json_of(R"({"pbrMetallicRoughness": {"metallicFactor": 0},
    "extensions": {"KHR_materials_transmission":
                   {"transmissionFactor": 1, "transmissionTexture": {"index": 0}}}})");
  CHECK(near(color_on_model(gltf.block(), 0.25, 0.25), {0, 0, 1}, 0.01));
  CHECK(near(color_on_model(gltf.block(), 0.75, 0.75), grey(1), 0.01));
  gltf.json["materials"][0]["extensions"]["KHR_materials_volume"] = json_of(
      R"({"thicknessFactor": 1, "attenuationColor": [1, 0.5, 0.1], "attenuationDistance": 1})");
  CHECK(near(middle_color(
                 gltf.block() +
                 "Settings { encoding srgb }  PerspectiveCamera { center 0.25 0.25 1  angle 0.01 }"
                 "Material { diffuseColor 0 0 0  emissiveColor 1 1 1 }"
                 "Plane { normal 0 0 1  offset -2 }"),
             {1, 0.25, 0.01}, 0.001));
}

TEST_CASE("formats: glTF may pad its buffers, write 3.0 for 3, and have a + in a file's name") {
  GltfWriter gltf;
  gltf.json["accessors"][0]["count"] = 3.0;
  gltf.block();
  gltf.write("a+b c.bin",
             read_bytes(gltf.write("m.gltf", "").parent_path() / "my data.bin") + "pads");
  for (const char* uri :
       {"a+b%20c.bin",
        "data:application/"
        "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAA=="}) {
    gltf.json["buffers"] = {{{"uri", uri}, {"byteLength", 36}}};
    CHECK(model_size(gltf.block()).area == Approx(0.5));
  }
}

TEST_CASE("formats: an optional glTF extension that is not read is named in a warning") {
  GltfWriter gltf;
  gltf.json["extensionsUsed"] = {"KHR_materials_unlit", "KHR_materials_sheen"};
  CHECK_THAT(messages_of(gltf.block()),
             holds("warning") && holds("KHR_materials_sheen") && !holds("unlit"));
}

TEST_CASE("formats: a broken glTF file is an error that names the place") {
  const auto [pointer, value, message] = GENERATE(table<const char*, const char*, const char*>({
      {"/extensionsRequired", R"(["KHR_texture_basisu"])",
       "requires the extension 'KHR_texture_basisu"},
      {"/asset/version", R"("1.0")", "is glTF 1.0"},
      {"/nodes/0/mesh", "4", "nodes[0] names meshes[4], but the file has 1"},
      {"/nodes/0/skin", "-2", "names skins[-2]"},
      {"/nodes/0/camera", "0", "names cameras[0]"},
      {"/nodes/0/children", "[0]", "cycle"},
      {"/nodes/1", R"({"children": [0, 0]})", "two parents"},
      {"/nodes/0/scale", "[1, 2]", "scale of 2 numbers"},
      {"/scenes/0/nodes", "[0, 0]", "already holds"},
      {"/accessors/0/count", "4", "accessors[0] reaches past its bufferView"},
      {"/accessors/0/byteOffset", "18446744073709551615", "reaches past"},
      {"/accessors/0/type", R"("VEC2")", "needs items of 3 numbers"},
      {"/accessors/0", R"({"count": 4000000000, "type": "VEC3", "componentType": 5126})", "limit"},
      {"/bufferViews/0/byteLength", "99", "bufferViews[0] reaches past its buffer"},
      {"/meshes/0/primitives/0/material", "0", "names materials[0]"},
      {"/buffers", R"([{"uri": "https://example.invalid/a.bin", "byteLength": 36}])",
       "nothing is fetched"},
      {"/buffers", R"([{"uri": "gone.bin", "byteLength": 36}])", "cannot find the file 'gone.bin'"},
  }));
  GltfWriter gltf;
  gltf.json[Json::json_pointer(pointer)] = json_of(value);
  CHECK_THAT(messages_of(gltf.block()), holds("error") && holds(message));
}

TEST_CASE("formats: a glTF index or vertex that is no good is an error") {
  GltfWriter gltf;
  gltf.primitive()["indices"] = gltf.bytes("SCALAR", {0, 1, 3});
  CHECK_THAT(messages_of(gltf.block()), holds("the index 3, but there are 3 vertices"));
  gltf.primitive()["attributes"]["POSITION"] = gltf.floats("VEC3", {0, NAN, 0});
  CHECK_THAT(messages_of(gltf.block()), holds("holds nan"));
}

TEST_CASE("formats: a glTF file that is not UTF-8 is refused for that") {
  const Sandbox box;
  box.write("m.gltf", "{\"asset\": {\"version\": \"2.0\", \"copyright\": \"\xA9 me\"}}");
  CHECK_THAT(box.nestray("check m.gltf").err, holds("error") && holds("not UTF-8"));
}

TEST_CASE("formats: a .glb alone gives a picture, and cut anywhere an error") {
  const GltfWriter gltf;
  const std::string glb = gltf.glb();
  const std::string block = "Model { file \"" + gltf.write("m.glb", glb).string() + "\" }";
  CHECK(gltf.nestray("m.glb --size 20x20 --strict").out == "m.png\n");
  for (std::size_t size = 0; size < glb.size(); ++size) {
    gltf.write("m.glb", glb.substr(0, size));
    CHECK_THAT(messages_of(block), holds(size < 4 ? "error" : "cut short"));
  }
}

}  // namespace
}  // namespace nr::test
