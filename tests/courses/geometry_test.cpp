#include <sstream>

#include "courses/export/geometry/factors.h"
#include "courses/exported.h"
#include "support/dice.h"
#include "support/oracle.h"

namespace nr::test {
namespace {

Affine turn_by(Vector angles) {
  return rotation({0, 0, 1}, angles.z) * rotation({0, 1, 0}, angles.y) *
         rotation({1, 0, 0}, angles.x);
}

/// The shape under a shear and a mirror, under a turn alone, and under a plain mirror.
std::string thrice_placed(const std::string& shape) {
  return "Define it { " + shape + R"( }
    Material { diffuseColor 1 0 0 }
    Transform { Translate -4 0 0  XRotate 20  Scale 1.5 -0.7 1  Rotate 1 2 3 40  Instance it }
    Material { diffuseColor 0 1 0 }
    Transform { YRotate 90  ZRotate 120  UniformScale 0.8  Instance it }
    Material { diffuseColor 0 0 1 }
    Transform { Translate 4 0 0  Scale -1 1 1  Instance it })";
}

struct Agreement {
  int hits = 0;
  int differing = 0;
};

/// Rays from all round, through the export by the tracer and through the source by the oracle.
Agreement agreement_of(const Scene& source, const Scene& copy, double gap, double turn) {
  const Oracle oracle(*source.root);
  Probe probe(copy);
  Dice dice(7);
  Agreement agreement;
  for (int i = 0; i < 600; ++i) {
    const Point origin = as_point(12 * unit(dice.vector(1)));
    const Vector direction = unit(dice.point(0.7) + Vector{4.0 * (i % 3 - 1), 0, 0} - origin);
    const std::optional<OracleHit> expected = oracle.closest({origin, direction});
    const std::optional<Hit> hit = probe.hit(origin, direction);
    const bool is_same =
        expected && hit &&
        std::abs((hit->t - expected->t) * dot(direction, expected->outward)) < gap &&
        near(hit->outward, as_vector(expected->outward), turn) &&
        std::get<Phong>(hit->material->look).diffuse ==
            std::get<Phong>(expected->material->look).diffuse;
    agreement.hits += expected ? 1 : 0;
    agreement.differing += (expected || hit) && !is_same ? 1 : 0;
  }
  return agreement;
}

}  // namespace

TEST_CASE("export: a matrix's factors multiply back to it") {
  Dice dice(3);
  for (int i = 0; i < 2000; ++i) {
    // Whole numbers give gimbal lock, equal singular values and singular matrices.
    const auto column = [&] {
      const Vector any = dice.vector(1.4);
      return i % 2 == 0 ? any : Vector{std::round(any.x), std::round(any.y), std::round(any.z)};
    };
    const Affine matrix = from_columns(column(), column(), column(), dice.point(5));
    const Factors factors = factors_of(matrix);
    const Affine product = translation(factors.translation) * turn_by(factors.outer_turn) *
                           scaling(factors.scale) * turn_by(factors.inner_turn);
    const Point point = dice.point(1);
    INFO(matrix.rows[0] << matrix.rows[1] << matrix.rows[2]);
    REQUIRE(near(product * point, as_vector(matrix * point), 1e-10));
  }
}

TEST_CASE("export: flat shapes and spheres keep every hit, normal and material") {
  const std::string edition = GENERATE(from_range(course_names()));
  const std::string shape = GENERATE(
      "Sphere { center 0.2 0.1 0  radius 0.7 }", "Box { min -0.3 -0.6 -0.2  max 0.8 0.5 0.4 }",
      "Triangle { vertex0 -1 -1 0  vertex1 1 -1 0.3  vertex2 0 1 0 }",
      "Plane { normal 0 3 4  offset 0.5 }", "TriangleMesh { obj_file \"two faces.obj\" }");
  INFO(edition << ": " << shape);
  const Sandbox box;
  box.write("two faces.obj",
            "# A roof\nv -1 0 -1\nv -1 0 1\nv 0 1 1\nv 0 1 -1\nv 1 0 0\nf 1 2 3 4\nf -3 -1 -2");
  const std::string source = thrice_placed(shape);
  const Agreement agreement = agreement_of(scene_of(source, {}, box / "in.txt"),
                                           exported(box, source, edition).scene, 1e-7, 1e-7);
  CHECK(agreement.hits > 150);
  CHECK(agreement.differing == 0);
}

// The coarsest arcs span 11.25 degrees. They lie within 0.5% of the radius, and turn a normal by
// 0.1, which the shear about doubles. Only a ray that grazes an outline may differ by more.
TEST_CASE("export: round shapes become meshes that hug them") {
  const std::string edition = GENERATE(from_range(course_names()));
  const std::string shape = GENERATE(
      "Cylinder { base 0 -0.5 0.2  top 0.3 0.6 0  radius 0.5 }", "Cone { base 0 -0.5 0 }",
      "Cone { base 0.5 0 0  top -0.5 0 0  radius 0.3  topRadius 0.8  caps off }",
      "Capsule { base -0.4 0 0  top 0.4 0.3 0  radius 0.5 }", "Disk { normal 1 2 -1 }",
      "Material { transparentColor 1 1 1 }  Capsule { base 0 0.5 0  top 0 -0.5 0  radius 0.5 }",
      "Torus { center 0 0.1 0  major 0.7  minor 0.3 }", "Torus { major 0.3  minor 0.6 }",
      "Box { min -0.7 -0.5 -0.3  max 0.6 0.5 0.3  round 0.3 }",
      "Text { text B  height 1.5  depth 0.5  align center }",
      "Extrude { outline [-1 -1] [1 -1] [0 1]  hole [0 0] [-0.2 -0.5] [0.2 -0.5]  depth 0.5 }");
  INFO(edition << ": " << shape);
  const std::string source = thrice_placed(shape);
  const Agreement agreement =
      agreement_of(scene_of(source), exported(source, edition).scene, 0.01, 0.25);
  CHECK(agreement.hits > 150);
  CHECK(agreement.differing <= agreement.hits / 50);
}

TEST_CASE("export: where a course smooths every mesh, edges stay sharp and curves are smooth") {
  const std::string edition = GENERATE("mit2012-a4", "mit2012-a5", "mit2016", "gloo");
  const Sandbox box;
  box.write("roof.obj", "v -1 0 -1\nv -1 0 1\nv 0 1 1\nv 0 1 -1\nv 1 0 0\nf 1 2 3 4\nf 3 5 4\n");
  Probe probe(exported(box, R"(Box { }  Cylinder { base 5 0 0  top 5 1 0 }
      Transform { Translate -5 0 0  TriangleMesh { obj_file roof.obj } })",
                       edition)
                  .scene);
  CHECK(near(probe.must_hit({0.45, 9, 0.4}, {0, -1, 0}).shading, {0, 1, 0}));
  CHECK(near(probe.must_hit({5.9, 9, 0}, {0, -1, 0}).shading, {0, 1, 0}));
  CHECK(near(probe.must_hit({-5.1, 9, 0}, {0, -1, 0}).shading, unit(Vector{-1, 1, 0})));
  // The facet's own normal is 0.05 from this.
  CHECK(near(probe.must_hit({5.001, 0.5, 9}, {0, 0, -1}).shading, {0, 0, 1}, 0.01));
}

TEST_CASE("export: a face is turned over only where its file's normals say so") {
  const Sandbox box;
  box.write("wrong.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nf 1//1 2//1 3//1\n");
  exported(box, "TriangleMesh { obj_file wrong.obj }", "mit2004");
  CHECK_THAT(box.read("out-wrong.obj"), holds("f 1 3 2\n"));
  // The large face decides the mean normals of the small one, which is folded back over it.
  box.write("fold.obj", "v 0 0 0\nv 1 0 0\nv 0 9 0\nv 0 1 0.1\nf 1 2 3\nf 2 1 4\n");
  exported(box, "Edition mit2012-a4  Material { }  TriangleMesh { obj_file fold.obj }",
           "mit2012-a4");
  CHECK_THAT(box.read("out-fold.obj"), holds("f 1 2 3\nf 2 1 4\n"));
}

TEST_CASE("export: the view is the same, whatever the course does with 'up'") {
  const std::string edition = GENERATE(from_range(course_names()));
  const Exported copy = exported(
      "Transform { Translate 0 3 0  PerspectiveCamera { center 0 0 4  direction 0 -6 -8  up 0 2 0  "
      "angle 25 } }  Sphere { }",
      edition);
  CHECK_THAT(copy.text, holds("center 0 3 4\n  direction 0 -0.6 -0.8\n  up 0 0.8 -0.6\n"));
  CHECK_THAT(copy.text, holds(" 25\n"));
}

TEST_CASE("export: a long lens stands in for an orthographic camera") {
  const std::string source = R"(OrthographicCamera { center 0 0 1  size 4 }
      Background { color 0 0 0  ambientLight 1 1 1 }  Material { }
      Box { min -1 -1 2  max 1 1 3 })";
  CHECK_THAT(exported(source, "aalto").text, holds("OrthographicCamera"));
  const Exported copy = exported(source, "mit2012-a4");
  CHECK_THAT(copy.warnings, holds("in.txt:1:1: warning: mit2012-a4 has no OrthographicCamera"));
  Job job;
  job.size = {40, 40};
  CHECK(pixels_differing(picture_of(copy.scene, job), picture_of(source, job)) == 0);
}

TEST_CASE("export: a tiny shape has a matrix that MIT's code will invert") {
  const std::string shape =
      GENERATE("Box { min -1 -1 -1  max 1 1 1 }", "Sphere { center 0 0.5 0  radius 0.5 }",
               "Box { min -1 1 -1  max 1 1 1 }", "TriangleMesh { obj_file lid.obj }");
  INFO(shape);
  const Sandbox box;
  box.write("lid.obj", "v -1 1 -1\nv 0 1 1\nv 1 1 -1\nf 1 2 3\n");
  const Exported copy =
      exported(box, "Transform { Scale 1e-4 2e-4 3e-4 " + shape + " }", "mit2004");
  std::istringstream numbers(copy.text.substr(copy.text.find("Scale") + 5));
  Vector scale;
  REQUIRE(numbers >> scale.x >> scale.y >> scale.z);
  CHECK(std::abs(scale.x * scale.y * scale.z) > 1e-8);
  CHECK(Probe(copy.scene).must_hit({0, 1e-3, 0}, {0, -1, 0}).t == Approx(8e-4));
}

TEST_CASE("export: nesting 20,000 deep becomes one object") {
  std::string source;
  for (int i = 0; i < 20'000; ++i) {
    source += "Transform { Translate 0.5 0 0 ";
  }
  source += "Sphere { }" + std::string(20'000, '}');
  CHECK_THAT(exported(source, "mit2004").text, holds("Sphere { center 10000 0 0  radius 1 }"));
}

TEST_CASE("export: shapes that differ only by a matrix share a mesh file") {
  const Sandbox box;
  exported(box, R"(Repeat i 50 { Box { max (i + 1) 1 1 }  Cylinder { radius (i + 1) }
      Capsule { top 0 (i + 1) 0 }  Torus { major (0.3 * (i + 1))  minor (0.1 * (i + 1)) } }
      Torus { })",
           "mit2004");
  CHECK(box.shell("ls *.obj | LC_ALL=C sort").out ==
        "out-box.obj\nout-cylinder.obj\nout-torus-2.obj\nout-torus.obj\nout-tube.obj\n");
}

TEST_CASE("export: what draws nothing is left out, and a box with no thickness is not") {
  const std::string edition = GENERATE(from_range(course_names()));
  CHECK(exported("", edition).scene.root->summary().primitives == 0);
  const Exported copy = exported(R"(Sphere { radius (time) }  Capsule { radius (time) }
      Transform { Scale time 1 1  Box { } }  Triangle { vertex0 0 0 0  vertex1 1 1 1  vertex2 2 2 2 }
      Box { min 0 2 0  max 1 2 1 })",
                                 edition);
  CHECK(copy.scene.root->summary().primitives == 12);
  CHECK(Probe(copy.scene).must_hit({0.5, 9, 0.3}, {0, -1, 0}).t == Approx(7));
}

}  // namespace nr::test
