#include <fmt/format.h>

#include "editions/loader.h"
#include "scene/graph/measure.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("accel: a shared subgraph has one BVH, whatever its instances' materials") {
  Probe probe(R"(
    Define crowd { Repeat i 500 { Sphere { center 0 0 i  radius 0.3 } } }
    Repeat k 50 { Material { diffuseColor (k / 100) 0 0 }  Transform { Translate k 0 0  Instance crowd } })");
  CHECK(World(probe.scene().root).statistics().aggregates == 2);
  CHECK(probe.diffuse_at(7, 499) == Color{0.07, 0, 0});
  CHECK(probe.diffuse_at(49, 3) == Color{0.49, 0, 0});
}

TEST_CASE("accel: 10^12 spheres take a few small trees") {
  Probe probe(R"(
    Define level(n) {
      If (n == 0) { Sphere { radius 0.5 } } Else {
        Repeat i 4 {
          Transform { UniformScale 0.5  Translate (i % 2 - 0.5) 0 (floor(i / 2) - 0.5)  Instance level(n - 1) }
        }
      }
    }
    Instance level(20))");
  CHECK(probe.scene().root->summary().primitives == 0x1p40);
  CHECK(World(probe.scene().root).statistics().bytes < 3'000'000);
  // They tile the unit square, each 2^-20 wide.
  const Hit hit = probe.must_hit({0.25 + 0x1p-21, 1, -0.125 + 0x1p-21}, {0, -1, 0});
  CHECK(hit.t == Approx(1 - 0x1p-21).margin(1e-13).epsilon(0));
  CHECK(near(hit.outward, {0, 1, 0}));
  CHECK_FALSE(probe.hit({0.25, 1, -0.125}, {0, -1, 0}));
}

TEST_CASE("accel: deep nesting costs no call stack") {
  constexpr int kDepth = 20'000;
  std::string blocks;
  std::string definitions = "Define d0 { Sphere { } }\n";
  for (int i = 0; i < kDepth; ++i) {
    blocks += "Transform { Translate 0.001 0 0\n";
    definitions += fmt::format(
        "Define d{} {{ Transform {{ Translate 0.001 0 0  Instance d{} }} }}\n", i + 1, i);
  }
  blocks += "Sphere { }" + std::string(kDepth, '}');
  definitions += fmt::format("Instance d{}", kDepth);
  for (const std::string& text : {blocks, definitions}) {
    Probe probe(text);
    CHECK(probe.must_hit({20, 0, 5}, {0, 0, -1}).t == Approx(4));
    Job job;
    job.size = {8, 8};
    CHECK(picture_of(probe.scene(), job).stored(4, 4).r > 0.7);
  }
}

TEST_CASE("accel: a new frame builds only the trees of what moved") {
  const auto source = std::make_shared<const SourceFile>("scene.txt", R"(
    Define crowd { Repeat i 500 { Sphere { center 0 0 i  radius 0.3 } } }
    Group still { Repeat i 500 { Sphere { center 5 0 i  radius 0.3 } } }
    If (time < 2) { Transform { Translate time 0 0  Instance crowd } })");
  Files files;
  Diagnostics diagnostics;
  SceneLoader evaluator(source, {}, files, diagnostics);
  const World first(evaluator.evaluate({0, {}}, diagnostics).root);
  const World second(evaluator.evaluate({1, {}}, diagnostics).root, &first);
  const World third(evaluator.evaluate({2, {}}, diagnostics).root, &second);
  CHECK(first.statistics().aggregates_built == 3);
  CHECK(second.statistics().aggregates == 3);
  CHECK(second.statistics().aggregates_built == 1);
  CHECK(third.statistics().aggregates == 2);

  RayPacket packet;
  packet.add(0, {{0, 5, 7}, {0, -1, 0}});
  packet.add(1, {{1, 5, 7}, {0, -1, 0}});
  packet.add(2, {{5, 5, 7}, {0, -1, 0}});
  CHECK(Tracer(first, find_kernel("")).find_any(packet) == 0b101);
  CHECK(Tracer(second, find_kernel("")).find_any(packet) == 0b110);
  CHECK(Tracer(third, find_kernel("")).find_any(packet) == 0b100);
}

TEST_CASE("accel: very many shapes in one place, or at every scale, still make a tree") {
  CHECK(Probe("Repeat i 3000 { Sphere { } }").must_hit({0, 0, 5}, {0, 0, -1}).route == Route{0, 0});
  Probe spread("Repeat i 600 { Sphere { center (1.1 ^ i) 0 0  radius (1.1 ^ i / 50) } }");
  for (const int i : {0, 100, 599}) {
    const double x = std::pow(1.1, i);
    CHECK(spread.must_hit({x, x, 0}, {0, -1, 0}).t == Approx(0.98 * x));
  }
}

TEST_CASE("accel: a Rectangle's sides take the shortest turn from y to its normal") {
  const auto [normal, half] = GENERATE(table<std::string, Vector>(
      {{"0 1 0", {2, 0, 1}}, {"0 -1 0", {2, 0, 1}}, {"0 0 1", {2, 1, 0}}, {"-3 0 0", {0, 2, 1}}}));
  const std::string text = "Rectangle { center 1 1 1  size 4 2  normal " + normal + " }";
  CHECK(near(exact_size(*scene_of(text).root).bounds.max, Vector{1, 1, 1} + half));
  const Vector facing = as_vector(Probe(text).must_hit({2, 2, 2}, {-1, -1, -1}).outward);
  CHECK(fmt::format("{:.0f}", facing.x + facing.y + facing.z) ==
        (normal.find('-') != std::string::npos ? "-1" : "1"));
  CHECK_THAT(messages_of("Rectangle { size 1 -1 }"), holds("cannot be negative"));
}

TEST_CASE("accel: each shape has texture coordinates") {
  const auto uv_of = [](const Shape& shape, Point point, Normal outward, std::uint32_t part = 0) {
    const TexturePlace place = texture_place(shape, {point, part, {}}, outward);
    return Vector{place.u.value, place.v.value, 0};
  };
  const Cone cylinder{{}, {0, 2, 0}, 1, 1};
  CHECK(near(uv_of(Sphere{}, {0, 0, 1}, {0, 0, 1}), {0.5, 0.5, 0}));
  CHECK(near(uv_of(Sphere{}, {std::sqrt(0.5), std::sqrt(0.5), 0}, {}), {0.75, 0.75, 0}));
  CHECK(near(uv_of(Box{}, {0.25, -0.25, 0.5}, {0, 0, 1}), {0.75, 0.25, 0}));
  CHECK(near(uv_of(cylinder, {-1, 0.5, 0}, {-1, 0, 0}), {0.25, 0.25, 0}));
  CHECK(near(uv_of(cylinder, {0.5, 2, -1}, {0, 1, 0}, 2), {0.75, 1, 0}));
  CHECK(near(uv_of(Capsule{}, {1, 0.5, 0}, {1, 0, 0}), {0.75, 0.5, 0}));
  CHECK(near(uv_of(Disk{}, {-0.5, 0, 0.5}, {0, 1, 0}), {0.25, 0.25, 0}));
  CHECK(near(uv_of(Torus{}, {1, 0.25, 0}, {0, 1, 0}), {0.75, 0.75, 0}));
  CHECK(near(uv_of(Plane{}, {3, 0, -2}, {0, 1, 0}), {3, 2, 0}));
  CHECK(
      near(uv_of(Triangle{{Point{}, {2, 0, 0}, {0, 4, 0}}}, {1, 1, 0}, {0, 0, 1}), {0.5, 0.25, 0}));
}

TEST_CASE("accel: a Rectangle on any wall shows its texture upright") {
  const std::string normal = GENERATE("1 0 0", "-1 0 0", "0 0 1", "0 0 -1");
  const Scene scene = scene_of("Rectangle { size 3 2  normal " + normal + " }");
  const auto& rectangle = std::get<Rectangle>(*scene.root->children()[0].node->shape());
  CHECK(near(unit(rectangle.texture_place({}, {}).v.gradient), {0, 1, 0}));
}

}  // namespace nr::test
