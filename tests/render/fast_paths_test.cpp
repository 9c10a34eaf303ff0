// Each special case for speed against the general code that it stands in for.

#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("render: floors, flat meshes, plain mirrors and single samples match the general code") {
  const auto scene_with = [](const std::string& material) {
    return scene_of(
        "Material m { diffuseColor 0.6 0.4 0.2  reflectiveColor 0.3 0.3 0.3 }"
        "Checkerboard both { material m  material m }  Material " +
        material +
        " PerspectiveCamera { center 1 1 3  lookAt 0 0 0 }  PointLight { position 3 4 2 }"
        "Plane { offset -0.6 }  TriangleMesh { obj_file \"" +
        in_project("tests/pictures/gem.obj").string() + "\" }");
  };
  Job job;
  job.size = {61, 45};
  job.samples = 1;
  const Picture fast = picture_of(scene_with("m"), job);
  // A pattern is described lane by lane, a weight bounces lane by lane, and floats are summed.
  job.least_weight = 1e-9;
  CHECK(pixels_differing(fast, picture_of(scene_with("both"), job, {.is_float = true}), 1) == 0);
  CHECK(pixels_differing(fast, Picture(61, 45, {})) > 1000);
}

TEST_CASE("render: frames that skip a run of static statements match fresh ones") {
  const Sandbox box;
  std::string text =
      "PerspectiveCamera { center 0 0 40 }  Settings { size 48 48  samples 1 }\n"
      "Material { diffuseColor time 1 0 }\n";
  for (int i = 0; i < 300; ++i) {
    text += i == 150 ? "Material { diffuseColor 0 0 1 }\n" : "";
    text += "Sphere { center " + std::to_string(i % 20 - 10) + " " + std::to_string(i / 20 - 8) +
            " 0 }\n";
  }
  box.write("s.txt", text + "Transform { Translate (9 * time) 9 0  Box { } }");
  REQUIRE(box.nestray("s.txt 'f#.png' --frames 0-2 --fps 2").status == 0);
  REQUIRE(box.nestray("s.txt fresh.png --time 1").status == 0);
  CHECK(box.nestray("diff f2.png fresh.png --tolerance 0 --stray 0").status == 0);
  CHECK(box.nestray("diff f1.png fresh.png").status == 1);
}

}  // namespace nr::test
