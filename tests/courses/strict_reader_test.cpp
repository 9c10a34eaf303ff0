#include "courses/strict_reader.h"

#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

constexpr const char* kCounted = R"(
PerspectiveCamera { center 0 0 5 direction 0 0 -1 up 0 1 0 angle 30 }
Lights { numLights 1 PointLight { position 0 5 0 color 1 1 1 } }
Materials { numMaterials 1 PhongMaterial { diffuseColor 1 0 0 } }
Group { numObjects 2 MaterialIndex 0
  Transform { Translate 1 0 0 Sphere { center 0 0 0 radius 1 } }
  TriangleMesh { obj_file a.obj } }
)";
constexpr const char* kNodes = R"(
Camera { center 0 0 5 direction 0 0 -1 up 0 1 0 fov 30 }
Materials { Material { diffuse 1 0 0 } }
Scene { Node { Transform { scale 1 2 3 } Component<Material> { index 0 }
               Component<Object> { type sphere radius 1 } } }
)";
constexpr const char* kOneFace = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string changed(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string fault_in(const std::string& edition, const std::string& scene,
                     const std::string& mesh = kOneFace) {
  const Sandbox box;
  box.write("a.obj", mesh);
  return strict_fault(edition, box.write("scene.txt", scene));
}

}  // namespace

TEST_CASE("export: the strict reader refuses what the courses' parsers refuse") {
  const auto fault = [](const std::string& from, const std::string& to) {
    return fault_in("mit2004", changed(kCounted, from, to));
  };
  CHECK(fault_in("mit2004", kCounted).empty());
  CHECK(fault("numObjects 2", "numObjects 1") == "expected }, not TriangleMesh");
  CHECK(fault("numObjects 2", "numObjects 3") == "expected an object, not }");
  CHECK(fault("numLights 1", "") == "expected numLights, not PointLight");
  CHECK(fault("center 0 0 0 radius 1", "radius 1 center 0 0 0") == "expected center, not radius");
  CHECK(fault("radius 1 } }", "radius 1 } Sphere") == "expected }, not Sphere");
  CHECK(fault("radius 1 }", "radius 1}") == "not a number: 1}");
  CHECK(fault("radius 1", "radius 1e60") == "not a number: 1e60");
  CHECK(fault("Group", "# a comment\nGroup") == "expected Group, not #");
  CHECK(fault("MaterialIndex 0", "") == "a shape has no material");
  CHECK(fault("MaterialIndex 0", "MaterialIndex 1") == "no material 1");
  CHECK(fault("1 0 0 Sphere", "1 0 0 MaterialIndex 0") == "expected an object, not MaterialIndex");
  CHECK(fault("a.obj }", "a.obj } MaterialIndex 0") == "expected }, not MaterialIndex");
  CHECK(fault("Sphere", "Box") == "expected an object, not Box");
  CHECK(fault("diffuseColor 1 0 0", "shininess 2") == "unknown word shininess");
  CHECK_THAT(fault("a.obj", "b.obj"), holds("no file"));
}

TEST_CASE("export: the strict reader tells the courses apart") {
  CHECK(fault_in("mit2012-a4", kCounted).empty());
  CHECK(fault_in("mit2003", kCounted) == "expected {, not 1");
  CHECK(fault_in("mit2016", kCounted) == "expected falloff, not }");
  CHECK(fault_in("tsinghua", kCounted) == "expected width, not }");
  CHECK(fault_in("aalto", kCounted) == "a bad corner: 1");
  CHECK(fault_in("gloo", kCounted) == "expected Scene, not PerspectiveCamera");
  CHECK(fault_in("gloo", kNodes).empty());
  CHECK(fault_in("gloo", changed(kNodes, "scale", "Scale")) == "unknown word Scale");
  CHECK(fault_in("gloo", changed(kNodes, "Component<Material> { index 0 }", "")) ==
        "a shape has no material");
}

TEST_CASE("export: the strict reader refuses the meshes that the courses misread") {
  const auto fault = [](const std::string& from, const std::string& to) {
    return fault_in("mit2004", kCounted, changed(kOneFace, from, to));
  };
  CHECK_THAT(fault("3\n", "3"), holds("no last newline"));
  CHECK_THAT(fault("f", "# a face\nf"), holds("a bad line"));
  CHECK_THAT(fault("f", "vn 0 0 1\nf"), holds("a bad line"));
  CHECK(fault("f 1", "f 1/1") == "a bad corner: 1/1");
  CHECK(fault("f 1", "f 4") == "no v 4");
  CHECK(fault("3\n", "3\nv 0 0 1\n") == "a vertex after a face");
}

}  // namespace nr::test
