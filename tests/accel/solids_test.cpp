// Solids, against an oracle that only says whether a point is inside.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "support/catch.h"
#include "support/dice.h"
#include "support/light.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

struct Body {
  std::string text;
  std::function<bool(Point)> holds;
};

/// The octahedron |x| + |y| + |z| <= 1.
constexpr const char* kOctahedron =
    "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n"
    "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";

class BodyMaker {
 public:
  BodyMaker(int seed, std::string mesh) : dice_(seed), mesh_(std::move(mesh)) {}

  Body scene() {
    Body top = tree(6, true);
    top.text = definitions_ + top.text;
    return top;
  }

 private:
  Body shape(bool may_be_plane) {
    const auto across_y = [](Point p) { return std::hypot(p.x, p.z); };
    switch (dice_.pick(may_be_plane ? 10 : 9)) {
      case 0:
        return {"Sphere { }", [](Point p) { return length(as_vector(p)) < 1; }};
      case 1:
        return {"Box { min -1 -0.5 -0.7  max 0.6 1 0.7 }", [](Point p) {
                  return p.x > -1 && p.x < 0.6 && p.y > -0.5 && p.y < 1 && std::abs(p.z) < 0.7;
                }};
      case 2:
        return {"Cylinder { base 0 -1 0  radius 0.6 }",
                [=](Point p) { return std::abs(p.y) < 1 && across_y(p) < 0.6; }};
      case 3:
        return {"Cone { base 0 -1 0 }",
                [=](Point p) { return std::abs(p.y) < 1 && across_y(p) < (1 - p.y) / 2; }};
      case 4:
        return {"Capsule { radius 0.5 }", [=](Point p) {
                  return std::hypot(across_y(p), p.y - std::clamp(p.y, 0.0, 1.0)) < 0.5;
                }};
      case 5:
        return {"Torus { major 0.8  minor 0.35 }",
                [=](Point p) { return std::hypot(across_y(p) - 0.8, p.y) < 0.35; }};
      case 6:
        return {"TriangleMesh { obj_file \"" + mesh_ + "\" }",
                [](Point p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1; }};
      case 7:
        return {"Box { min -1 -1 -1  max 1 1 1  round 0.4 }", [](Point p) {
                  const auto past = [](double x) { return std::max(std::abs(x) - 0.6, 0.0); };
                  return std::hypot(past(p.x), past(p.y), past(p.z)) < 0.4;
                }};
      case 8:
        return {"Extrude { outline [-1 -1] [1 -1] [1 0] [0 0] [0 1] [-1 1]  depth 0.8 }",
                [](Point p) {
                  return p.z > 0 && p.z < 0.8 && std::max(std::abs(p.x), std::abs(p.y)) < 1 &&
                         std::min(p.x, p.y) < 0;
                }};
      default:
        return {"Plane { offset -0.3 }", [](Point p) { return p.y < -0.3; }};
    }
  }

  Body moved(const Body& body) {
    Affine m =
        translation(dice_.vector(0.5)) * rotation(unit(dice_.vector(1)), dice_.between(0, 360));
    if (dice_.one_in(2)) {
      m = m * scaling({dice_.one_in(2) ? -1.2 : 1.2, 0.7, 1}) * rotation({0, 0, 1}, 30);
    }
    const Affine inward = inverse(m).value();
    return {fmt::format("Transform {{ Matrix {} {} }}\n", fmt::join(entries(m), " "), body.text),
            [=](Point p) { return body.holds(inward * p); }};
  }

  Body tree(int depth, bool is_top = false, bool may_be_plane = false) {
    if (depth == 0 || (!is_top && dice_.one_in(4))) {
      return shape(may_be_plane);
    }
    if (!shared_.empty() && !is_top && dice_.one_in(4)) {
      return shared_[dice_.pick(shared_.size())];
    }
    const std::size_t kind = dice_.pick(is_top ? 3 : 4);
    std::vector<Body> children;
    std::string text = std::array{"Union {", "Intersection {", "Difference {", "Group {"}[kind];
    for (std::size_t count = kind == 1 ? 2 : 2 + dice_.pick(2); count > 0; --count) {
      children.push_back(
          moved(tree(depth - 1, false, !children.empty() && (kind == 1 || kind == 2))));
      text += children.back().text;
    }
    Body body{text + "}", [=](Point p) {
                const auto holds = [&](const Body& child) { return child.holds(p); };
                if (kind == 2) {
                  return holds(children[0]) &&
                         std::none_of(children.begin() + 1, children.end(), holds);
                }
                return kind == 1 ? std::ranges::all_of(children, holds)
                                 : std::ranges::any_of(children, holds);
              }};
    if (!is_top && dice_.one_in(2)) {
      definitions_ += fmt::format("Define d{} {{ {} }}\n", shared_.size(), body.text);
      body.text = fmt::format("Instance d{}", shared_.size());
      shared_.push_back(body);
    }
    return body;
  }

  Dice dice_;
  std::string mesh_;
  std::string definitions_;
  std::vector<Body> shared_;
};

/// A hit must part inside from outside along its normal, and nothing may change before it. Returns
/// whether the ray hit.
bool check_ray(const Body& body, Probe& probe, Point origin, Vector direction) {
  const std::optional<Hit> hit = probe.hit(origin, direction);
  const bool starts_inside = body.holds(origin);
  const double end = hit ? hit->t : 8;
  constexpr int kSamples = 40;
  for (int i = 1; i < kSamples; ++i) {
    if (body.holds(origin + (end * i / kSamples) * direction) != starts_inside) {
      FAIL("the ray passed a surface before t = " << end * i / kSamples);
    }
  }
  if (hit) {
    const Vector step = 1e-8 * as_vector(hit->outward);
    REQUIRE((body.holds(hit->point - step) && !body.holds(hit->point + step) &&
             (dot(hit->outward, direction) > 0) == starts_inside));
  }
  return hit.has_value();
}

TEST_CASE("solids: random trees agree with an oracle that only classifies points") {
  const Sandbox box;
  const std::string mesh = box.write("octahedron.obj", kOctahedron).string();
  int hits = 0;
  int from_inside = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Body body = BodyMaker(seed, mesh).scene();
    const Scene scene = scene_of(body.text);
    for (const Kernel& kernel : available_kernels()) {
      Probe probe(scene, kernel);
      Dice dice(seed + static_cast<int>(kernel.name.size()));
      for (int ray = 0; ray < 60; ++ray) {
        CAPTURE(seed, kernel.name, ray);
        const Point origin = dice.point(ray % 2 == 0 ? 3 : 0.7);
        hits += check_ray(body, probe, origin, unit(dice.point(0.8) - origin)) ? 1 : 0;
        from_inside += body.holds(origin) ? 1 : 0;
      }
    }
  }
  CHECK(hits > 1000 * std::ssize(available_kernels()));
  CHECK(from_inside > 300 * std::ssize(available_kernels()));
}

TEST_CASE("solids: flush holes and touching halves leave no skin, at any scale and rotation") {
  Dice dice(1);
  for (const double scale : {1e-6, 1e-3, 1.0, 1e3, 1e6}) {
    for (int turn = 0; turn < 8; ++turn) {
      const Affine m = translation(scale * dice.vector(3)) *
                       rotation(unit(dice.vector(1)), turn == 0 ? 0 : dice.between(0, 360)) *
                       scaling({scale, scale, scale});
      const auto placed = [&](const std::string& solid) {
        return fmt::format("Transform {{ Matrix {} {} }}", fmt::join(entries(m), " "), solid);
      };
      // Each face that coincides with another is reached by other arithmetic.
      Probe plate(
          placed("Difference { Box { min -2 0 -2  max 2 0.3 2 }"
                 "  Transform { Translate 0 0.1 0  YRotate 37  Scale 1 0.1 1"
                 "    Cylinder { base 0 -1 0  top 0 2 0 } } }"));
      Probe halves(placed(
          "Union { Box { min -1 -1 -1  max 1 0.3 1 }"
          "  Transform { Translate 0 1 0  XRotate 180  Box { min -1 0 -1  max 1 0.7 1 } } }"));
      Probe nothing(
          placed("Difference { Sphere { }  Transform { XRotate 50  Scale 3 3 3"
                 "  Sphere { radius (1 / 3) } } }"));
      for (int ray = 0; ray < 200; ++ray) {
        CAPTURE(scale, turn, ray);
        const Point target{dice.between(-0.6, 0.6), 0.15, dice.between(-0.6, 0.6)};
        const Vector way{dice.between(-0.3, 0.3), ray % 2 == 0 ? 1.0 : -1.0,
                         dice.between(-0.3, 0.3)};
        REQUIRE_FALSE(plate.hit(m * (target - 50 * way), m * way));
        REQUIRE_FALSE(nothing.hit(m * (target - 5 * way), m * unit(way + dice.vector(0.3))));
        const Vector up{way.x / 2, 1, way.z / 2};
        const Hit top = halves.must_hit(m * target, m * up);
        REQUIRE((inverse(m).value() * top.point).y == Approx(1));
      }
    }
  }
}

TEST_CASE(
    "solids: a cut face keeps its cutter's material, and the first child is the first solid") {
  Probe probe(
      "Difference { PointLight { }  Transform pin { }  Material { diffuseColor 1 0 0 }\n"
      "  Repeat i 2 { Box { min (4 * i - 1) -1 -1  max (4 * i + 1) 1 1 } }\n"
      "  Material { diffuseColor 0 1 0 }  Sphere { center 4 1 0  radius 0.5 } }");
  CHECK(probe.diffuse_at(0, 0) == Color{1, 0, 0});
  CHECK(probe.diffuse_at(4, 0) == Color{0, 1, 0});
  CHECK(near(probe.must_hit({4, 9, 0}, {0, -1, 0}).outward, {0, 1, 0}));
  CHECK_FALSE(
      Probe("Difference { Repeat i 0 { Box { } }  Sphere { } }").hit({0, 9, 0}, {0, -1, 0}));
  CHECK_FALSE(Probe("Intersection { Sphere { }  Group { } }").hit({0, 9, 0}, {0, -1, 0}));
  CHECK_FALSE(Probe("Difference { Transform { If (0) { Box { } } }  Sphere { } }")
                  .hit({0, 9, 0}, {0, -1, 0}));
  CHECK_FALSE(Probe("Define drill { Difference { Children  Sphere { } } }  Instance drill")
                  .hit({0, 9, 0}, {0, -1, 0}));
}

TEST_CASE("solids: a mesh's shells may overlap and share a face, and rays may meet its edges") {
  const Sandbox box;
  const auto cube = [](double low, double high) {
    std::string text;
    for (int i = 0; i < 8; ++i) {
      text += fmt::format("v {} {} {}\n", i % 2 == 0 ? low : high, i / 2 % 2, i / 4);
    }
    return text +
           "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\n"
           "f -7 -5 -1 -3\n";
  };
  const auto solid = [&](const std::string& obj) {
    return "Union { TriangleMesh { obj_file \"" + box.write("m.obj", obj).string() + "\" } }";
  };
  Probe shells(solid(cube(0, 1) + cube(0.5, 1)));
  for (const double y : {0.3, 0.5}) {
    CHECK(shells.must_hit({-2, y, 0.5}, {1, 0, 0}).t == Approx(2));
    CHECK(shells.must_hit({0.2, y, 0.5}, {1, 0, 0}).t == Approx(0.8));
    CHECK(near(shells.must_hit({3, y, 0.5}, {-1, 0, 0}).outward, {1, 0, 0}));
  }
  Probe pointed(solid(kOctahedron));
  CHECK(near(pointed.must_hit({0, 5, 0}, {0, -1, 0}).point, {0, 1, 0}));
  CHECK(near(pointed.must_hit({0, 0, 0}, {1, 1, 0}).point, {0.5, 0.5, 0}));
}

TEST_CASE("solids: a ray that touches a torus from inside stays in it") {
  Probe probe("Difference { Box { min -3 -1 -1  max 3 1 1 }  Torus { major 1  minor 0.25 } }");
  CHECK(probe.must_hit({-1, 0, 0.5}, {1, 0, 0}).t == Approx(1 - std::sqrt(0.3125)));
  const double far_side = std::sqrt(1.25 * 1.25 - 0.75 * 0.75);
  CHECK(probe.must_hit({0.5, 0, 0.75}, {1, 0, 0}).t == Approx(far_side - 0.5));
  CHECK_FALSE(Probe("Intersection { Torus { }  Box { min 1.5 -1 -1  max 2 1 1 } }")
                  .hit({-5, 0, 0.75}, {1, 0, 0}));
}

/// Each of these is the box from -1 0.2 -1 to 1 1.2 1.
const std::vector<std::string> kSolidsThatAreOneBox{
    "Difference { Box { min -1 0.2 -1  max 3 1.2 1 }  Box { min 1 0.2 -2  max 4 2 2 } }",
    "Union { Box { min -1 0.2 -1  max 0.5 1.2 1 }  Box { min -0.5 0.2 -1  max 1 1.2 1 } }",
    "Union { Box { min -1 0.2 -1  max 0.1 1.2 1 }  Box { min 0.1 0.2 -1  max 1 1.2 1 } }",
    "Intersection { Box { min -1 0.2 -1  max 1 5 1 }  Plane { offset 1.2 }  Sphere { radius 4 } }"};

TEST_CASE("solids: glass and shadows are those of the same shape") {
  const std::string stage =
      "PerspectiveCamera { center 3 3 5  lookAt 0 0.5 0 }  PointLight { position -2 6 1 }\n"
      "Material a { diffuseColor 1 0 0 }  Material b { }  Checkerboard c { material a  material b "
      "}\n"
      "Material c  Plane { offset -0.1 }\n" +
      std::string(GENERATE("Material { diffuseColor 0 1 0 }",
                           "Material { transparentColor 0.9 0.7 0.9  indexOfRefraction 1.5 }"));
  const Picture expected = picture_of(stage + "Box { min -1 0.2 -1  max 1 1.2 1 }");
  for (const std::string& solid : kSolidsThatAreOneBox) {
    CAPTURE(solid);
    CHECK(pixels_differing(picture_of(stage + solid), expected, 1) == 0);
  }
}

TEST_CASE("solids: a ray that enters glass by one material leaves it by a face of another") {
  const std::string stage =
      "PerspectiveCamera { center 3 3 5  lookAt 0 0.5 0 }  PointLight { position -2 6 1 }\n"
      "Material a { diffuseColor 1 0 0 }  Material b { }  Checkerboard c { material a  material b "
      "}\n"
      "Material c  Plane { offset -0.1 }\n"
      "Material { transparentColor 0.9 0.9 0.9  indexOfRefraction 1.5 }";
  CHECK(pixels_differing(
            picture_of(
                stage +
                "Difference { Box { min -1 0 -1  max 1 1.2 1 }\n"
                "  Material { transparentColor 0.9 0.9 0.9  indexOfRefraction 1.5  exponent 7 }"
                "  Plane { offset 0.2 } }"),
            picture_of(stage + "Box { min -1 0.2 -1  max 1 1.2 1 }"), 1) == 0);
}

TEST_CASE("solids: a glowing one lights the scene from its remaining surface only") {
  const std::string stage =
      "Settings { integrator path  bounces 1 }  Background { color 0 0 0 }\n"
      "PerspectiveCamera { center 2 0.1 0  lookAt 2 0 0.5  angle 100 }  Plane { }\n"
      "Material { diffuseColor 0 0 0  emissiveColor 4 4 4 }";
  const auto floor_light = [&](const std::string& lamp) {
    return mean_color(floats_of(square_view(stage + lamp, 16, 256))).r;
  };
  const double expected = floor_light("Box { min -1 0.2 -1  max 1 1.2 1 }");
  REQUIRE(expected > 0.05);
  for (const std::string& solid : kSolidsThatAreOneBox) {
    CAPTURE(solid);
    CHECK(floor_light(solid) == Approx(expected).epsilon(0.02));
  }
}

TEST_CASE("solids: depth costs no call stack, and overlapping instances meet the limit") {
  Probe deep(
      "Define cut(n) { If (n == 0) { Box { min 0 -1 -1  max 10000 1 1 } } Else {\n"
      "  Difference { Instance cut(n - 1)  Sphere { center n 1 0  radius 0.25 } } } }  Instance "
      "cut(9000)");
  CHECK(deep.must_hit({7, 5, 0}, {0, -1, 0}).t == Approx(4.25));
  Probe overlapping(
      "Define two(n) { If (n == 0) { Sphere { } } Else { Union { Instance two(n - 1)\n"
      "  Transform { XRotate 10  Instance two(n - 1) } } } }  Instance two(40)");
  CHECK_THROWS_WITH(overlapping.hit({0, 5, 0}, {0, -1, 0}), holds("--max-tests"));
}

TEST_CASE("solids: an open shape is an error that names it") {
  const Sandbox box;
  const std::string open = box.write("open.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").string();
  CHECK_THAT(messages_of("Define lid { Disk top { } }\nUnion { Box { }  Instance lid }"),
             Catch::Matchers::StartsWith("scene.txt:1:14: error: this Disk 'top' is open") &&
                 holds("Union at scene.txt:2"));
  CHECK_THAT(messages_of("Union { Cylinder { caps off } }"), holds("leave out 'caps off'"));
  CHECK_THAT(messages_of("Union { TriangleMesh { obj_file \"" + open + "\" } }"),
             holds("it has a hole"));
}

TEST_CASE("solids: explain shows the intervals, and info the box that planes leave") {
  const Sandbox box;
  box.write("b.txt",
            "Difference { Intersection { Box { }  Plane { offset 0.25 } }\n"
            "  Transform { ZRotate 90  Plane { offset -0.125 } } }");
  const auto bounds = nlohmann::json::parse(box.nestray("info b.txt --json").out)["bounds"];
  CHECK(bounds["max"][0].get<double>() == Approx(0.125));
  CHECK(bounds["max"][1].get<double>() == Approx(0.25));
  CHECK(bounds["min"][0].get<double>() == Approx(-0.5));
  box.write("c.txt", "Difference { Box { }  Sphere { center 0 2 0  radius 1.75 } }");
  const auto dent =
      nlohmann::json::parse(box.nestray("explain c.txt --ray 0 9 0 0 -1 0 --json").out)["steps"][0];
  CHECK(dent["operands"][1][0][0].get<double>() == Approx(5.25));
  box.write("a.txt",
            "Difference bead { Sphere { }  Cylinder { base 0 -2 0  top 0 2 0  radius 0.3 } }");
  const auto step =
      nlohmann::json::parse(box.nestray("explain a.txt --ray -5 0 0 1 0 0 --json").out)["steps"][0];
  CHECK(step["intervals"][1][0].get<double>() == Approx(5.3));
  CHECK(step["operands"][1][0][0].get<double>() == Approx(4.7));
  CHECK_THAT(box.nestray("explain a.txt --ray -5 0 0 1 0 0").out,
             holds("the ray is in the first child from t = 4 to 6") &&
                 holds("the ray is in the cutters from t = 4.7 to 5.3") &&
                 holds("the Difference keeps it from t = 4 to 4.7, 5.3 to 6"));
}

}  // namespace
}  // namespace nr::test
