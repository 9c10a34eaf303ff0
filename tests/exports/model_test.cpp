#include <nlohmann/json.hpp>

#include "scene/graph/measure.h"
#include "scene/graph/path.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

struct ExportedGltf {
  explicit ExportedGltf(const std::string& text) {
    box.write("s.txt", text);
    outcome = box.nestray("export s.txt -o s.gltf");
    json = outcome.status == 0 ? nlohmann::json::parse(box.read("s.gltf")) : nlohmann::json();
  }

  Scene read_back(double time = 0) const {
    const std::string playing = json.contains("animations") ? " animation 0" : "";
    return scene_of("Model { file \"" + (box / "s.gltf").string() + "\"" + playing + " }",
                    {time, {}});
  }

  Sandbox box;
  Outcome outcome;
  nlohmann::json json;
};

TEST_CASE(
    "exports: a sheared, mirrored, moving node keeps its matrix, and still ones get no keys") {
  const ExportedGltf gltf(R"(Settings { duration 2  fps 10 }
    Transform base { Translate 1 2 3
      Transform arm { Scale -1 3 0.5  ZRotate (100 * time)  XRotate 20  Sphere hand { center 1 0 0 } } })");
  for (const double time : {0.0, 0.7, 2.0}) {
    const Affine wanted = translation({1, 2, 3}) * scaling({-1, 3, 0.5}) *
                          rotation({0, 0, 1}, 100 * time) * rotation({1, 0, 0}, 20);
    const Affine found = find_node(*gltf.read_back(time).root, "base/arm/hand").world_from_local;
    for (std::size_t i = 0; i < 16; ++i) {
      CHECK(entries(found)[i] == Approx(entries(wanted)[i]).margin(1e-5));
    }
  }
  for (const auto& channel : gltf.json["animations"][0]["channels"]) {
    const std::string name =
        gltf.json["nodes"][channel["target"]["node"].get<std::size_t>()].value("name", "");
    CHECK((name == "arm" || name.empty()));
    CHECK(channel["target"]["path"] != "translation");
  }
}

TEST_CASE("exports: a shape is one mesh at any size, and a large repeat is instanced") {
  const ExportedGltf few(
      "Repeat i 50 { Sphere { center i 0 0  radius (1 + i) }  Box { max 1 2 (1 + i) } }");
  CHECK(few.json["meshes"].size() == 2);
  CHECK(!few.json.contains("extensionsRequired"));
  const ExportedGltf many("Repeat i 20000 { Box { min i 0 0  max (i + 0.5) 1 1 } }");
  CHECK(many.json["nodes"].size() < 5);
  CHECK(many.json["extensionsRequired"][0] == "EXT_mesh_gpu_instancing");
  CHECK(exact_size(*many.read_back().root).area == Approx(20000 * 4));
}

TEST_CASE("exports: a shape that comes, goes or changes is drawn in its own frames") {
  const ExportedGltf gltf(R"(Settings { duration 1  fps 4 }
    If (time >= 0.5 && time < 1) { Box { min 9 0 0  max 10 1 1 } }
    Cone { radius 1  topRadius (time / 2)  top 0 1 0 })");
  CHECK_THAT(gltf.outcome.err, holds("s.txt:3:5") && holds("a mesh for each form"));
  for (const double time : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    Probe probe(gltf.read_back(time));
    CHECK(probe.hit({9.5, 5, 0.5}, {0, -1, 0}).has_value() == (time == 0.5 || time == 0.75));
    CHECK(probe.must_hit({5, 0.5, 0}, {-1, 0, 0}).point.x == Approx(0.5 + time / 4).margin(1e-4));
  }
}

TEST_CASE("exports: colours, a texture, a camera and a light give the same picture again") {
  const Sandbox box;
  box.write("t.ppm", "P3 2 2 255  255 0 0  0 255 0  0 0 255  200 200 200");
  for (const std::string encoding : {"linear", "srgb"}) {
    const std::string settings = "Settings { size 80 60  encoding " + encoding + " }";
    box.write("s.txt", settings + R"(PerspectiveCamera { center 1 4 5  lookAt 0 0 0 }
      DirectionalLight { direction 1 -3 -1  color 0.9 0.8 0.7 }
      Material { texture t.ppm }  Rectangle { size 3 3 }  Material { diffuseColor 0.2 0.6 0.4 }  Box { })");
    box.write("glb.txt", settings + "Model { file s.glb }");
    CHECK(box.shell(
                 "nestray export s.txt -o s.glb && nestray s.txt a.png && nestray glb.txt b.png && "
                 "nestray diff a.png b.png --tolerance 3 --stray 0.5")
              .status == 0);
  }
}

TEST_CASE("exports: losses are named, and too large an expansion writes nothing") {
  const ExportedGltf lossy(
      "Background { color 1 0 0 }  Material a { }\nCheckerboard { material a  material a }  Plane "
      "{ }\nTransform { XRotate time  Box { } "
      "}");
  CHECK_THAT(lossy.outcome.err, holds("no background") && holds("no procedural") &&
                                    holds("no endless") && holds("--duration"));
  for (const std::string name : {"", " as half"}) {
    const ExportedGltf huge(
        "Define a(n) { If n { Repeat i 2 { Transform { Translate (i * 2^n) 0 0  Instance a(n - 1)" +
        name + " } } } Else { Sphere { } } }  Instance a(40)");
    CHECK(huge.outcome.status == 2);
    CHECK_THAT(huge.outcome.err, holds("limit of an export"));
    CHECK(!huge.box.has("s.gltf"));
  }
}

TEST_CASE("exports: an OBJ file is the scene's surface, and spares another's MTL file") {
  const Sandbox box;
  box.write(
      "s.txt",
      R"(Material red { diffuseColor 1 0 0 }  Material red  Transform { Scale -2 1 1  Box { min 0 0 0  max 1 1 1 } }
    Material { diffuseColor 0 0 1 }  Triangle { vertex0 5 0 0  vertex1 5 0 2  vertex2 7 0 0 })");
  box.write("mine.mtl", "newmtl precious");
  CHECK(box.nestray("export s.txt -o s.obj").out == "s.mtl\ns.obj\n");
  CHECK(box.nestray("export s.txt -o mine.obj").out == "mine-2.mtl\nmine.obj\n");
  CHECK(box.read("mine.mtl") == "newmtl precious");
  Probe probe("TriangleMesh { obj_file \"" + (box / "s.obj").string() + "\" }");
  CHECK(exact_size(*probe.scene().root).area == Approx(10 + 2));
  CHECK(near(probe.diffuse_at(-1, 0.5), {1, 0, 0}));
  CHECK(near(probe.diffuse_at(5.5, 0.5), {0, 0, 1}));

  box.write("again.txt", "TriangleMesh { obj_file s.obj }");
  CHECK(box.nestray("export again.txt -o s.obj").status == 2);
}

}  // namespace
}  // namespace nr::test
