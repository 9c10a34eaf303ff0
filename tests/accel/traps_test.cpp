// Faults that other renderers have shipped. Every expected value was worked out on paper.

#include <fmt/format.h>

#include "math/angle.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kCube = "Box { min -1 -1 -1  max 1 1 1 }";
const std::string kCubeObj =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 1 5 8 4\n";

std::string mesh_of(const Sandbox& box, const std::string& obj) {
  return fmt::format("TriangleMesh {{ obj_file \"{}\" }}", box.write("mesh.obj", obj).string());
}

void check_hit(const std::string& text, Point origin, Vector direction, double t, Vector normal) {
  INFO(text);
  for (const Kernel& kernel : available_kernels()) {
    const Hit hit = Probe(scene_of(text), kernel).must_hit(origin, direction);
    CHECK(hit.t == Approx(t).margin(2e-6).epsilon(0));
    CHECK(near(hit.outward, normal, 2e-6));
  }
}

/// A closed, lumpy ball of triangles.
std::string ball_obj(int rings, int sectors) {
  std::string obj = "v 0 1 0\nv 0 -1 0\n";
  for (int ring = 1; ring < rings; ++ring) {
    for (int sector = 0; sector < sectors; ++sector) {
      const double radius = 1 + 0.03 * std::sin(5.0 * ring + 3.0 * sector);
      const double across = radius * std::sin(kPi * ring / rings);
      obj += fmt::format("v {} {} {}\n", across * std::cos(2 * kPi * sector / sectors),
                         radius * std::cos(kPi * ring / rings),
                         across * std::sin(2 * kPi * sector / sectors));
    }
  }
  const auto at = [&](int ring, int sector) {
    return ring % rings == 0 ? 1 + ring / rings : 3 + (ring - 1) * sectors + sector % sectors;
  };
  for (int ring = 0; ring < rings; ++ring) {
    for (int sector = 0; sector < sectors; ++sector) {
      obj +=
          fmt::format("f {} {} {}\n", at(ring, sector), at(ring, sector + 1), at(ring + 1, sector));
      obj += fmt::format("f {} {} {}\n", at(ring + 1, sector), at(ring, sector + 1),
                         at(ring + 1, sector + 1));
    }
  }
  return obj;
}

/// A plate just above a floor, with a mirror ball, a glass box and a mesh, all under `steps`.
std::string still_life(const std::string& steps, const std::string& mesh) {
  return "Background { ambientLight 0.1 0.1 0.1 }  Transform { " + steps + R"(
    PerspectiveCamera { center 3 2.1 4  lookAt 0 0.3 0.1 }
    PointLight { position -5 1 2 }
    Plane { }
    Box { min -0.7 0.01 1  max 0.9 0.012 1.9 }
    Transform { Translate 1.3 0.6 -0.4  YRotate 20  UniformScale 0.5 )" +
         mesh + R"( }
    Material { diffuseColor 0.2 0.2 0.2  reflectiveColor 0.7 0.7 0.7 }
    Sphere { center -0.6 0.5 0  radius 0.5 }
    # Light that a torus traps is chaotic after some ten reflections, so it must have faded by then.
    Material { diffuseColor 0 0.1 0  transparentColor 0.6 0.6 0.6  indexOfRefraction 1.4 }
    Torus { center 0.3 0.3 0.6  major 0.4  minor 0.15 }
  })";
}

}  // namespace

TEST_CASE("accel: a normal comes back by the inverse transpose") {
  check_hit("Transform { Scale 2 1 1  Sphere { } }", {1.414214, 5, 0}, {0, -1, 0}, 4.292893,
            {0.447214, 0.894427, 0});
}

TEST_CASE("accel: facing is decided in one frame, and shear is kept") {
  const Sandbox box;
  for (const std::string& cube : {kCube, mesh_of(box, kCubeObj)}) {
    check_hit("Transform { YRotate 60 " + cube + " }", {1, 0, 5}, {0, 0, -1}, 4.732051,
              {0.866025, 0, 0.5});
    check_hit("Transform { Scale 2 1 1  Transform { ZRotate 45 " + cube + " } }", {1, 5, 0},
              {0, -1, 0}, 4.085786, {0.447214, 0.894427, 0});
  }
}

TEST_CASE("accel: a mirrored instance is not turned inside out") {
  const Sandbox box;
  const std::string define = "Define cube { " + mesh_of(box, kCubeObj) + " }\n";
  const std::string glass =
      "PerspectiveCamera { center 3 2 5  lookAt 0 0 0 }  PointLight { position 1 5 4 }  Sphere { "
      "center -2 -1 -3 }\n"
      "Material { diffuseColor 0.1 0 0  transparentColor 0.9 0.9 0.9  indexOfRefraction 1.5 }\n";
  const std::string mirrored = GENERATE(
      "Transform { Scale -1 1 1  Instance cube }", "Transform { Scale -1 -1 1  Instance cube }",
      "Transform { Scale -1 -1 -1  Instance cube }",
      "Transform { Scale -1 1 1  Transform { Scale 1 1 -1  Instance cube } }");
  check_hit(define + mirrored, {0.2, 0.3, 5}, {0, 0, -1}, 4, {0, 0, 1});
  CHECK(pixels_differing(picture_of(define + glass + mirrored),
                         picture_of(define + glass + "Instance cube"), 1) == 0);
}

TEST_CASE("accel: distances are in the world's units") {
  const std::string small = "Sphere { center 0 0 -5 }\n";
  const std::string large = "Transform { Translate 0 0 -20  UniformScale 10  Sphere { } }\n";
  check_hit(small + large, {}, {0, 0, -1}, 4, {0, 0, 1});
  check_hit(large + small, {}, {0, 0, -1}, 4, {0, 0, 1});
  // The light at z = -8 lies between the two, and reaches the small one's far pole.
  const std::string view =
      "PerspectiveCamera { center 0 0 -7  direction 0 0 1 }  PointLight { position 0 0 -8 }\n";
  CHECK(near(middle_color(view + large + small), grey(0.8)));
}

TEST_CASE("accel: a transform does not break glass") {
  const std::string stage = R"(
    PerspectiveCamera { center 1 2 6  lookAt 1 0.5 0 }  PointLight { position 3 5 4 }
    Material a { }  Material b { diffuseColor 1 0 0 }
    Checkerboard { material a  material b }  Plane { offset -0.7 }
    Material { diffuseColor 0 0 0  transparentColor 1 1 1  indexOfRefraction 1.5 })";
  const Picture by_center = picture_of(stage + "Sphere { center 1 0.5 0 }");
  CHECK(pixels_differing(by_center,
                         picture_of(stage + "Transform { Translate 1 0.5 0  Sphere { } }")) == 0);
  CHECK(
      pixels_differing(
          by_center,
          picture_of(
              stage +
              "Transform { Translate 1 0.5 0  Scale 2 2 2  Capsule { top 0 1e-9 0  radius 0.5 } }"),
          1) == 0);
  CHECK(pixels_differing(by_center, picture_of(stage)) > 200);
}

TEST_CASE("accel: a scene looks the same far from the origin, and at any scale") {
  const Sandbox box;
  const std::string mesh = mesh_of(box, ball_obj(8, 12));
  Job job;
  job.size = {160, 120};
  const std::string steps = GENERATE("Translate 1e6 1e6 1e6", "UniformScale 1e-4",
                                     "UniformScale 1e-6", "UniformScale 1e9");
  CAPTURE(steps);
  CHECK(pixels_differing(picture_of(still_life("", mesh), job),
                         picture_of(still_life(steps, mesh), job), 1) == 0);
}

TEST_CASE("accel: a plate just above a floor casts its shadow in a tiny scene") {
  const std::string text = R"(Transform { UniformScale 1e-4
    PerspectiveCamera { center 3 0.005 0  lookAt 0 0 0 }  DirectionalLight { direction 0 -1 0 }  Plane { } )";
  CHECK(near(middle_color(text + "}"), grey(0.8)));
  CHECK(near(middle_color(text + "Box { min -1 0.01 -1  max 1 0.02 1 } }"), grey(0)));
}

TEST_CASE("accel: one far vertex does not take a mesh's shadows away") {
  const Sandbox box;
  const std::string view =
      "PerspectiveCamera { center 3 0.005 0  lookAt 0 0 0 }  DirectionalLight { direction 0 -1 0 "
      "} ";
  const std::string floor_and_stray =
      "v -1 0 -1\nv -1 0 2\nv 2 0 -1\nf 1 2 3\n"
      "v 0 -5 0\nv 1 -5 0\nv 0 -5 1e13\nf 4 5 6\n";
  const std::string roof = "v -1 0.01 -1\nv -1 0.01 2\nv 2 0.01 -1\nf 7 8 9\n";
  CHECK(near(middle_color(view + mesh_of(box, floor_and_stray)), grey(0.8)));
  CHECK(near(middle_color(view + mesh_of(box, floor_and_stray + roof)), grey(0)));
}

TEST_CASE("accel: a small triangle does not vanish") {
  const Sandbox box;
  const double third = 1e-4 / 3;
  check_hit("Triangle { vertex0 0 0 0  vertex1 1e-4 0 0  vertex2 0 1e-4 0 }", {third, third, 5},
            {0, 0, -1}, 5, {0, 0, 1});
  check_hit(
      mesh_of(box,
              "v 0 0 0\nv 1e-4 0 0\nv 0 1e-4 0\nv 9 9 9\nv 9 8 9\nv 8 9 9\nf 1 2 3\nf 4 5 6\n"),
      {third, third, 5}, {0, 0, -1}, 5, {0, 0, 1});
}

TEST_CASE("accel: no ray slips out of a closed mesh at a vertex or an edge") {
  const Sandbox box;
  const Scene scene = scene_of(mesh_of(box, ball_obj(12, 20)));
  const Mesh& mesh = *std::get<MeshShape>(*scene.root->children()[0].node->shape()).mesh;
  const World world(scene.root);
  const Point inside = GENERATE(Point{}, Point{0.11, -0.23, 0.31});
  for (const Kernel& kernel : available_kernels()) {
    Tracer tracer(world, kernel);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto corners = mesh.vertices_of(i);
      RayPacket packet;
      for (std::size_t k = 0; k < 6; ++k) {
        const Point target =
            corners[k % 3] + (k < 3 ? 0 : 0.5) * (corners[(k + 1) % 3] - corners[k % 3]);
        packet.add(k, {inside, unit(target - inside)});
      }
      REQUIRE(tracer.find_closest(packet) == packet.active);
      packet.active = 0b001001;
      REQUIRE(tracer.find_any(packet) == packet.active);
    }
  }
}

TEST_CASE("accel: a ray with a negative zero hits the vertices of a flat grid") {
  const Sandbox box;
  std::string obj;
  std::string triangles;
  for (int i = 0; i < 100; ++i) {
    const int row = i / 10;
    const double x = 0.1 * (i % 10);
    const double y = 0.1 * row;
    obj += fmt::format("v {:.1f} {:.1f} 0\n", x, y);
    if (i % 10 < 9 && row < 9) {
      obj += fmt::format("f {} {} {} {}\n", i + 1, i + 2, i + 12, i + 11);
      triangles += fmt::format(
          "Triangle {{ vertex0 {0:.1f} {1:.1f} 0  vertex1 {2:.1f} {1:.1f} 0  vertex2 {2:.1f} "
          "{3:.1f} 0 }}\n"
          "Triangle {{ vertex0 {0:.1f} {1:.1f} 0  vertex1 {2:.1f} {3:.1f} 0  vertex2 {0:.1f} "
          "{3:.1f} 0 }}\n",
          x, y, x + 0.1, y + 0.1);
    }
  }
  for (const std::string& text : {mesh_of(box, obj), triangles}) {
    Probe probe(text);
    for (int i = 0; i < 100; ++i) {
      const int row = i / 10;
      REQUIRE(probe.hit({(i % 10) / 10.0, row / 10.0, 1}, {-0.0, 0, -1}));
    }
  }
}

TEST_CASE("accel: of two surfaces in one plane, the one written first shows") {
  const std::string red =
      "Material { diffuseColor 1 0 0 }  Transform { YRotate 17  Scale 9 0.3 9  Box { max 1 1 1 } "
      "}\n";
  const std::string blue = "Material { diffuseColor 0 0 1 }  Plane { offset 0.3 }\n";
  Probe red_first(red + blue);
  Probe blue_first(blue + red);
  for (int i = 0; i < 200; ++i) {
    const Vector direction{std::sin(i), -3, std::cos(3 * i)};
    REQUIRE(
        std::get<Phong>(red_first.must_hit({0.1, 2.7, 0}, direction).material->look).diffuse.r ==
        1);
    REQUIRE(
        std::get<Phong>(blue_first.must_hit({0.1, 2.7, 0}, direction).material->look).diffuse.b ==
        1);
  }
}

TEST_CASE("accel: glass that stands on a floor is no hole in it") {
  const std::string view =
      "PerspectiveCamera { center 0 5 0  lookAt 0 0 0 }  Background { ambientLight 1 1 1 }";
  const std::string glass =
      "Group { Material { diffuseColor 0 0 0  transparentColor 1 1 1 }  Box { min -1 0 -1 } }";
  CHECK(near(middle_color(view + glass + "Plane { }"), grey(0.8)));
}

TEST_CASE("accel: a camera that stands in a plane sees past it") {
  CHECK(
      near(middle_color("PerspectiveCamera { lookAt 0 3 -4 }  Plane { }  Sphere { center 0 3 -4 }"),
           grey(0.8)));
}

TEST_CASE("accel: a mesh's size costs no detail near its edges, or far from its middle") {
  const Sandbox box;
  const std::string stage =
      "PerspectiveCamera { center 2 3 5  lookAt 0 0 0  angle 20 }  DirectionalLight { direction -1 "
      "-1 0.3 }  Box { max 0.5 0.01 0.5 }";
  const std::string floor =
      mesh_of(box, "v -1e6 0 -1e6\nv -1e6 0 1e6\nv 1e6 0 1e6\nv 1e6 0 -1e6\nf 1 2 3 4\n");
  CHECK(pixels_differing(picture_of(stage + floor), picture_of(stage + "Plane { }")) == 0);

  Probe far(
      mesh_of(box, ball_obj(8, 12) + "v 1e6 0 0\nv 1000000.01 0 0\nv 1e6 0.01 0\nf -3 -2 -1\n"));
  CHECK(far.hit({1e6 + 0.004, 0.004, 1}, {0, 0, -1}));
  CHECK_FALSE(far.hit({1e6 + 0.006, 0.006, 1}, {0, 0, -1}));
}

TEST_CASE("accel: a checkered floor does not speckle far from the origin") {
  const auto floor_under = [](const std::string& steps) {
    return picture_of("Material a { }  Material b { diffuseColor 0 0 0 }  Transform { " + steps +
                      " ZRotate 10  PerspectiveCamera { center 2 3 5  lookAt 0 0 0 }  Checkerboard "
                      "{ material a  material b }  Plane { } }");
  };
  CHECK(pixels_differing(floor_under(""), floor_under("Translate 1e6 1e6 1e6"), 1) == 0);
}

TEST_CASE("accel: rays along a shape's axis and through its tip") {
  check_hit("Cylinder { }", {0.5, 5, 0}, {0, -1, 0}, 4, {0, 1, 0});
  check_hit("Cylinder { }", {0, 0.5, 0}, {0, -1, 0}, 0.5, {0, -1, 0});
  check_hit("Cone { }", {0, 5, 0}, {0, -1, 0}, 4, {0, 1, 0});
  check_hit("Cone { }", {0.5, 5, 0}, {0, -1, 0}, 4.5, {0.707107, 0.707107, 0});
  check_hit("Cone { }", {-1, 1.5, 0}, {1, -1, 0}, 1.060660, {-0.707107, 0.707107, 0});
  check_hit("Capsule { }", {0, 5, 0}, {0, -1, 0}, 3, {0, 1, 0});
  check_hit("Torus { }", {5, 0, 0}, {-1, 0, 0}, 3.75, {1, 0, 0});
  check_hit("Torus { }", {0, 0, 0}, {-1, 0, 0}, 0.75, {1, 0, 0});
  check_hit("Torus { }", {1, 5, 0}, {0, -1, 0}, 4.75, {0, 1, 0});
  check_hit("Torus { }", {1e7, 0, 0}, {-1, 0, 0}, 1e7 - 1.25, {1, 0, 0});
  CHECK_FALSE(Probe("Torus { }").hit({0, 5, 0}, {0, -1, 0}));
  CHECK_FALSE(Probe("Cylinder { caps off }").hit({0.5, 5, 0}, {0, -1, 0}));
}

}  // namespace nr::test
