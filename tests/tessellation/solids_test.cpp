// Solids as meshes, against volumes and areas that are known in closed form.

#include "tessellation/solids.h"

#include "scene/graph/walk.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

struct MeshedSize {
  double volume = 0;
  double area = 0;
};

MeshedSize meshed_size(const std::string& text) {
  MeshedSize size;
  const NodePtr root = with_solids_as_meshes(scene_of(text).root);
  walk_down(*root, Affine{}, [&](const Child& child, std::uint32_t, const Affine& above) {
    const auto* shape = std::get_if<MeshShape>(child.node->shape());
    for (std::size_t i = 0; shape != nullptr && i < shape->mesh->triangles.size(); ++i) {
      const auto [a, b, c] = shape->mesh->vertices_of(i);
      const Vector across = cross(above * (b - a), above * (c - a)) / 2;
      size.area += length(across);
      size.volume += dot(across, as_vector(above * a)) / (determinant(above) < 0 ? -3 : 3);
    }
    return std::optional(above * child.node->parent_from_local());
  });
  return size;
}

TEST_CASE("tessellation: a solid's mesh has the solid's volume and area") {
  struct Known {
    std::string text;
    double volume;
    double area;
    double tolerance;
  };
  const std::string rod = "Cylinder { base 0 -2 0  top 0 2 0 }";
  const std::vector<Known> solids{
      {"Difference { Box { }  Box { min 0 0 0  max 0.5 0.5 0.5 } }", 0.875, 6, 1e-6},
      {"Union { Box { }  Box { min 0.5 -0.5 -0.5  max 1 0.5 0.5 } }", 1.5, 8, 1e-6},
      {"Union { Box { }  Box { min 0 -0.5 -0.5  max 1 0.5 0.5 }  Box { } }", 1.5, 8, 1e-6},
      {"Intersection { Box { }  Plane { normal 1 1 0 } }", 0.5, 3 + std::sqrt(2), 1e-6},
      {"Difference { Box { }  Box { min -0.1 -0.1 -0.1  max 0.1 0.1 0.1 } }", 0.992, 6.24, 1e-6},
      {"Difference { Box { }\n"
       "  Transform { Scale -1 1 1  Checkerboard { material a  material a }\n"
       "    Box { min 0 0 0  max 1 1 1 } } }",
       0.875, 6, 1e-6},
      {"Difference { Box { min -2 0 -2  max 2 1 2 }  Cylinder { } }", 16 - kPi, 48, 1e-3},
      {"Intersection { " + rod + " Transform { XRotate 90 " + rod + " } }", 16.0 / 3, 16, 5e-3},
      {"Difference { Sphere { }  Cylinder { base 0 -2 0  top 0 2 0  radius 0.6 } }",
       kPi * 1.6 * 1.6 * 1.6 / 6, 2 * kPi * 1.6 * 1.6, 0.02},
      // These need finer facets than usual: a lens of two caps 0.1 high, and a dish as shallow.
      {"Intersection { Sphere { center 19.9 0 0  radius 20 }  Sphere { center -19.9 0 0  radius 20 "
       "} }",
       2 * kPi * 0.01 * (20 - 0.1 / 3), 8 * kPi, 0.025},
      {"Difference { Box { min -3 -0.2 -3  max 3 0 3 }  Sphere { center 0 19.9 0  radius 20 } }",
       7.2 - kPi * 0.01 * (20 - 0.1 / 3), 76.8 + 0.01 * kPi, 0.02}};
  for (const Known& solid : solids) {
    for (const std::string steps : {"", "Translate 3 -2 1  Rotate 1 2 3 40  Scale 1 -1 1"}) {
      CAPTURE(solid.text, steps);
      const MeshedSize size = meshed_size("Union { Transform { " + steps + " Instance s } }\n" +
                                          "Material a { }  Define s { " + solid.text + " }");
      CHECK(size.volume == Approx(solid.volume).epsilon(solid.tolerance));
      CHECK(size.area == Approx(solid.area).epsilon(solid.tolerance));
    }
  }
}

TEST_CASE("tessellation: an exported solid looks as it did, in its cutters' materials") {
  const Sandbox box;
  box.write("a.txt",
            "PerspectiveCamera { center 2 3 4  lookAt 0 0 0 }  Settings { size 100 100 }\n"
            "Material { diffuseColor 1 0 0 }  Difference { Box { }  DirectionalLight {\n"
            "  direction -1 -3 -2 }  Material { diffuseColor 0 1 0 }\n"
            "  Box { min 0 0 0  max 0.5 0.5 0.5 }  Plane { normal -1 -1 1  offset -0.7 } }");
  REQUIRE(box.nestray("export a.txt --to mit2004 -o b.txt").status == 0);
  REQUIRE(box.nestray("a.txt a.png --samples 1").status == 0);
  REQUIRE(box.nestray("b.txt b.png --edition native --size 100x100 --samples 1").status == 0);
  CHECK(box.nestray("diff a.png b.png --tolerance 1 --stray 0.1").status == 0);
}

TEST_CASE("tessellation: a solid that no mesh can show is refused by name") {
  const auto refusal = [](const std::string& text) {
    const Sandbox box;
    box.write("a.txt", text);
    const Outcome outcome = box.nestray("export a.txt --to mit2004");
    return outcome.status == 2 ? outcome.err : "";
  };
  CHECK_THAT(refusal("Difference pit { Plane { }  Sphere { } }"),
             holds("a.txt:1:1: error: this Difference 'pit' cannot be exported") &&
                 holds("it has no end"));
  CHECK_THAT(refusal("Difference { Sphere { }  Transform { XRotate 50  Sphere { } } }"),
             holds("closer together than their facets"));
  CHECK_THAT(refusal("Difference { Union { Box { min -50 -1 -50  max 50 0 50 }  Cylinder { } }\n"
                     "  Transform { YRotate 1  Cylinder { top 0 2 0 } } }"),
             holds("closer together than their facets"));
  CHECK_THAT(refusal("Define two(n) { If (n == 0) { Box { } } Else { Instance two(n - 1)\n"
                     "  Transform { Translate (2 ^ n) 0 0  Instance two(n - 1) } } }\n"
                     "Union { Instance two(40) }"),
             holds("more than 2,000,000 triangles"));
}

}  // namespace
}  // namespace nr::test
