#include "formats/obj/obj.h"

#include <fmt/format.h>

#include "math/angle.h"
#include "scene/graph/measure.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kThree = "v 0 0 0\nv 1 0 0\nv 0 0 -1\n";

Mesh mesh_in(const std::string& text) {
  const Sandbox box;
  Files files;
  return read_obj(box.write("m.obj", text), Encoding::Linear, files).mesh;
}

}  // namespace

TEST_CASE("formats: negative indices count back from their own line, in a file of any length") {
  std::string text;
  for (int i = 0; i < 9000; ++i) {
    text += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} \\\n 0 1\nf -3 -2 \\\n-1\n", i);
  }
  const Mesh mesh = mesh_in(text);
  REQUIRE(mesh.triangles.size() == 9000);
  for (std::uint32_t i = 0; i < 9000; ++i) {
    REQUIRE(mesh.triangles[i] == Mesh::Corners{3 * i, 3 * i + 1, 3 * i + 2});
  }
  CHECK_THROWS_WITH(mesh_in(text + "v 1 x 3\n" + text + "v 1\n"),
                    holds("m.obj:54001:5: error: 'x'"));
}

TEST_CASE("formats: a concave face keeps its shape, whichever corner it starts at") {
  const Sandbox box;
  const int first = GENERATE(range(0, 8));
  std::string text = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
  for (int i = 0; i < 8; ++i) {
    text += fmt::format(" {}", (first + i) % 8 + 1);
  }
  box.write("u.obj", text);
  Probe probe(scene_of("TriangleMesh { obj_file u.obj }", {}, box / "s.txt"));
  CHECK(exact_size(*probe.scene().root).area == Approx(7));
  CHECK_FALSE(probe.hit({1.5, 2, 1}, {0, 0, -1}));
  CHECK(near(probe.must_hit({2.5, 2, 1}, {0, 0, -1}).outward, {0, 0, 1}));
}

TEST_CASE("formats: comments, tabs, extra numbers and faces before their vertices all read") {
  const Mesh mesh = mesh_in(
      "# cube\r\no thing\r\nf 1 2 3 # face\r\n\tv\t0 0 0 1\r\nv 1 0 0 0.5 0.5 0.5\r\ns off\r\nl 1 "
      "2\r\nv +0 1.e0 0");
  REQUIRE(mesh.triangles.size() == 1);
  CHECK(mesh.vertices_of(0) == std::array<Point, 3>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}});
}

TEST_CASE("formats: indices may have signs and zeros, and bounds leave out unused vertices") {
  const Mesh mesh = mesh_in(kThree + "v 9 9 9\nvn 0 1 0\nf +1//1 \t 000000002//+1  -2//-1\n");
  CHECK((mesh.triangles == std::vector<Mesh::Corners>{{0, 1, 2}}));
  CHECK((mesh.normal_corners == std::vector<Mesh::Corners>{{0, 0, 0}}));
  CHECK(mesh.bounds.min == Point{0, 0, -1});
  CHECK(mesh.bounds.max == Point{1, 0, 0});
}

TEST_CASE("formats: a broken OBJ file is an error at its own line") {
  CHECK_THROWS_WITH(mesh_in(kThree + "f 1 2 4"),
                    holds("m.obj:4:1: error: this face names vertex 4"));
  CHECK_THROWS_WITH(mesh_in(kThree + "f 0 1 2"), holds("counts its vertices from 1"));
  CHECK_THROWS_WITH(mesh_in(kThree + "f 1 2 -9"), holds("has only 3 before it"));
  CHECK_THROWS_WITH(mesh_in(kThree + "f 1 2 three"), holds("m.obj:4:7:"));
  CHECK_THROWS_WITH(mesh_in(kThree + "f 1 2 99999999999"), holds("m.obj:4:7:"));
  CHECK_THROWS_WITH(mesh_in(kThree + "vn 0 1 0\nf 1//1 2//1 3//2"),
                    holds("m.obj:5:1: error: this face names normal 2"));
  CHECK_THROWS_WITH(mesh_in(kThree + "vt 0 1\nf 1/1 2/1 3/-2"),
                    holds("m.obj:5:1: error: this face counts back"));
  CHECK(mesh_in(kThree + "f 1/1/1 2/2/2 3/3/3").triangles.size() ==
        1);  // It has no such lists at all.
  CHECK_THROWS_WITH(mesh_in("v 0,5 0 0"), holds("decimal point"));
  CHECK_THROWS_WITH(mesh_in("v 1 2"), holds("needs 3 numbers"));
  CHECK_THROWS_WITH(mesh_in("v 1 2 nan"), holds("not a number"));
}

TEST_CASE(
    "formats: a mesh uses its file's normals and materials, where the edition and the scene say") {
  const Sandbox box;
  box.write("my look.mtl", "newmtl red\nKd 1 0 0\n");
  box.write("m.obj", "mtllib my look.mtl\n" + kThree + "vn 0 1 1\nusemtl red\nf 1//1 2//1 3//1\n");
  const auto probe = [&](const std::string& before, const std::string& fields) {
    return Probe(scene_of(
        before + " Material { diffuseColor 0 0 1 }  TriangleMesh { obj_file m.obj " + fields + " }",
        {}, box / "s.txt"));
  };
  const auto shading = [](Probe&& of) { return of.must_hit({0.2, 1, -0.2}, {0, -1, 0}).shading; };
  CHECK(near(shading(probe("", "")), {0, 0.707107, 0.707107}));
  CHECK(near(shading(probe("", "smooth off")), {0, 1, 0}));
  CHECK(near(shading(probe("Edition mit2004", "")), {0, 1, 0}));
  CHECK(probe("", "").diffuse_at(0.2, -0.2) == Color{1, 0, 0});
  CHECK(probe("", "materials off").diffuse_at(0.2, -0.2) == Color{0, 0, 1});
  CHECK(probe("Edition mit2004", "").diffuse_at(0.2, -0.2) == Color{0, 0, 1});
}

TEST_CASE("formats: an MTL colour of one number is a grey") {
  const Sandbox box;
  box.write("m.mtl", "newmtl a\nKd 0.25 # dim\n");
  box.write("m.obj", "mtllib m.mtl\n" + kThree + "usemtl a\nf 1 2 3\n");
  CHECK(near(
      Probe(scene_of("TriangleMesh { obj_file m.obj }", {}, box / "s.txt")).diffuse_at(0.2, -0.2),
      grey(0.25)));
}

TEST_CASE("formats: 'smooth on' makes normals for a mesh that has none") {
  const Sandbox box;
  box.write("roof.obj", "v 0 1 0\nv 0 1 -1\nv 1 0 0\nv -1 0 0\nf 1 3 2\nf 1 2 4\n");
  Probe probe(scene_of("TriangleMesh { obj_file roof.obj  smooth on }", {}, box / "s.txt"));
  CHECK(near(probe.must_hit({1e-9, 5, -0.5}, {0, -1, 0}).shading, {0, 1, 0}));
}

TEST_CASE("formats: faces are smoothed within their own smoothing group") {
  const auto [first, second, is_smooth] =
      GENERATE(table<std::string, std::string, bool>({{"s 1", "", true},
                                                      {"s 7\ns 2", "s 2", true},
                                                      {"s 1", "s 2", false},
                                                      {"s 1", "s off", false},
                                                      {"s 0", "", false}}));
  const Sandbox box;
  box.write("roof.obj", "v 0 1 0\nv 0 1 -1\nv 1 0 0\nv -1 0 0\n" + first + "\nf 1 3 2\n" +
                            std::string(70'000, '\n') + second + "\nfo 1 2 4\n");
  Probe probe(scene_of("TriangleMesh { obj_file roof.obj }", {}, box / "s.txt"));
  CHECK(near(probe.must_hit({1e-9, 5, -0.5}, {0, -1, 0}).shading,
             unit(Vector{is_smooth ? 0.0 : 1.0, 1, 0})));
}

TEST_CASE("formats: a star of 300 corners keeps its area") {
  std::string text;
  std::string face = "f";
  for (int i = 0; i < 300; ++i) {
    const double radius = i % 2 == 0 ? 2 : 1;
    text += fmt::format("v {} {} 0\n", radius * std::cos(radians(1.2 * i)),
                        radius * std::sin(radians(1.2 * i)));
    face += fmt::format(" {}", i + 1);
  }
  const Sandbox box;
  box.write("star.obj", text + face);
  const Scene scene = scene_of("TriangleMesh { obj_file star.obj }", {}, box / "s.txt");
  CHECK(scene.root->summary().primitives == 298);
  CHECK(exact_size(*scene.root).area == Approx(300 * std::sin(radians(1.2))));
}

TEST_CASE("formats: a file is one mesh in memory, however it is named") {
  const Sandbox box;
  box.write("m.obj", kThree + "f 1 2 3");
  const Scene scene = scene_of(
      "TriangleMesh { obj_file m.obj }  TriangleMesh { obj_file \"./m.obj\" }", {}, box / "s.txt");
  const auto mesh_of = [&](std::size_t i) {
    return std::get<MeshShape>(*scene.root->children()[i].node->shape()).mesh;
  };
  CHECK(mesh_of(0) == mesh_of(1));
  CHECK(scene.files.size() == 1);
}

}  // namespace nr::test
