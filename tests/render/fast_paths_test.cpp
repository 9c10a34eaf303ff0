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

}  // namespace nr::test
