#include "support/oracle.h"

#include "support/catch.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

constexpr std::size_t kShapeKinds = 11;

Shape random_mesh(Dice& dice) {
  Mesh mesh;
  for (std::uint32_t i = 0; i < 120; i += 3) {
    const Point corner = dice.point(1);
    for (int k = 0; k < 3; ++k) {
      mesh.bounds.include(mesh.positions.emplace_back(corner + dice.vector(0.5)));
    }
    mesh.triangles.push_back({i, i + 1, i + 2});
  }
  return MeshShape{std::make_shared<const Mesh>(mesh)};
}

Shape random_shape(Dice& dice, std::size_t kind) {
  const Point at = dice.point(0.5);
  const Point other = dice.point(1);
  const double radius = dice.between(0.2, 0.9);
  switch (kind) {
    case 0:
      return Sphere{at, radius};
    case 1:
      return Box{at, at + Vector{radius, dice.between(0.1, 1), dice.between(0.1, 1)}};
    case 2:
      return Cone{at, other, radius, radius, dice.one_in(2)};
    case 3:
      return Cone{at, other, radius, 0, dice.one_in(2)};
    case 4:
      return Cone{at, other, radius, dice.between(0.1, 1), dice.one_in(2)};
    case 5:
      return Capsule{at, other, radius};
    case 6:
      return Disk{at, as_normal(unit(dice.vector(1))), radius};
    case 7:
      return Torus{at, radius, dice.between(0.02, 0.5)};
    case 8:
      return Triangle{{at, other, dice.point(1)}};
    case 9:
      return Rectangle{at, radius * unit(other - at),
                       unit(across(dice.vector(1), unit(other - at)))};
    default:
      return random_mesh(dice);
  }
}

/// A turn and a move, with a uniform scale, a mirror or a shear.
Affine random_matrix(Dice& dice) {
  const double scale = dice.between(0.6, 1);
  Affine m = scaling({scale, dice.one_in(3) ? -scale : scale, scale});
  if (dice.one_in(2)) {
    m.rows[0] = m.rows[0] + dice.vector(0.3);
    m.rows[2] = m.rows[2] + dice.vector(0.2);
  }
  return translation(dice.vector(1.5)) * rotation(unit(dice.vector(1)), dice.between(0, 360)) * m;
}

Child placed(NodePtr node, Dice& dice, double scale = 1) {
  const MaterialPtr material = dice.one_in(3) ? make_material(Phong{}) : nullptr;
  const Affine matrix = random_matrix(dice) * scaling({scale, scale, scale});
  return {make_node(Group{GroupKind::Transform, false, matrix, {{std::move(node), nullptr}}}),
          material};
}

/// Each level instances the one below, and some other. A crowd is too large to be copied into its
/// parent's BVH, so rays go through nested ones.
NodePtr random_graph(Dice& dice, int depth, int crowd) {
  std::vector<NodePtr> definitions;
  for (int level = 0; level < depth; ++level) {
    Group body{GroupKind::Definition,
               false,
               {},
               {placed(make_node(random_shape(dice, dice.pick(kShapeKinds))), dice)}};
    for (int i = 0; level == depth - 3 && i < crowd; ++i) {
      body.children.push_back(
          placed(make_node(random_shape(dice, dice.pick(kShapeKinds - 1))), dice, 0.1));
    }
    for (int i = 0; level > 0 && i < 3; ++i) {
      const NodePtr& target =
          i == 0 ? definitions.back() : definitions[dice.pick(definitions.size())];
      body.children.push_back(
          placed(make_node(Group{GroupKind::Instance, false, {}, {{target, nullptr}}}), dice));
    }
    if (level == 1 && dice.one_in(4)) {
      body.children.push_back(placed(make_node(Shape(Plane{{0, 1, 0}, -3})), dice));
    }
    definitions.push_back(make_node(body));
  }
  return make_node(Group{GroupKind::Group, false, {}, {{definitions.back(), nullptr}}});
}

/// A narrow bundle like a camera's, or rays from anywhere, some of them inside shapes.
RayPacket random_packet(Dice& dice, double reach, bool is_bundle) {
  RayPacket packet;
  const Point eye = as_point(3 * reach * unit(dice.vector(1)));
  const Point target = dice.point(reach / 2);
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const Point origin = is_bundle ? eye : dice.point(reach);
    const Point through = is_bundle ? target + dice.vector(reach / 5) : dice.point(reach / 2);
    packet.add(lane, {origin, unit(through - origin)}, 0,
               dice.one_in(5) ? dice.between(0, 3 * reach) : kInfinity);
  }
  return packet;
}

/// Returns how many of the rays hit.
int check_packet(const RayPacket& packet, const World& world, const Oracle& oracle) {
  std::array<std::optional<OracleHit>, kLanes> expected;
  LaneMask expected_lanes = 0;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    expected[lane] = oracle.closest(packet.rays[lane]);
    expected_lanes |= expected[lane] && expected[lane]->t < packet.t_max[lane] ? lane_bit(lane) : 0;
  }
  for (const Kernel& kernel : available_kernels()) {
    INFO(kernel.name);
    Tracer tracer(world, kernel);
    REQUIRE(tracer.find_any(packet) == expected_lanes);
    REQUIRE(tracer.find_closest(packet) == expected_lanes);
    InteractionLanes surfaces;
    tracer.describe(surfaces);
    for (const std::size_t lane : SetBits(expected_lanes)) {
      REQUIRE(tracer.route(lane) == expected[lane]->route);
      REQUIRE(std::abs(surfaces.t[lane] - expected[lane]->t) < 1e-7);
      REQUIRE(near(surfaces.outward[lane], as_vector(expected[lane]->outward), 1e-5));
      REQUIRE(surfaces.material[lane] == expected[lane]->material);
    }
  }
  return std::popcount(expected_lanes);
}

}  // namespace

TEST_CASE("accel: random graphs agree with the oracle on every SIMD target") {
  const int seed = GENERATE(range(0, 16));
  CAPTURE(seed);
  Dice dice(seed);
  const NodePtr root = random_graph(dice, seed < 12 ? 8 : 11, seed % 2 == 0 ? 300 : 0);
  const World world(root);
  const Oracle oracle(*root);
  int hits = 0;
  for (int i = 0; i < 8; ++i) {
    hits += check_packet(random_packet(dice, 4, i % 2 == 0), world, oracle);
  }
  CHECK(hits > 50);
  CHECK((seed % 2 == 1 || world.statistics().aggregates > 1));
}

TEST_CASE("accel: rays that scatter from one place agree with the oracle, in trees of any size") {
  const int depth = GENERATE(2, 4, 9);
  Dice dice(depth);
  const NodePtr root = random_graph(dice, depth, depth > 4 ? 300 : 0);
  const World world(root);
  const Oracle oracle(*root);
  int hits = 0;
  for (int i = 0; i < 20; ++i) {
    const Point origin = Point{} + dice.vector(1);
    RayPacket packet;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      packet.add(lane, {origin, unit(dice.vector(1))});
    }
    hits += check_packet(packet, world, oracle);
  }
  CHECK(hits > 0);
}

TEST_CASE("accel: each kind of shape agrees with the oracle, from outside and inside") {
  const auto kind = GENERATE(range<std::size_t>(0, kShapeKinds));
  CAPTURE(kind);
  Dice dice(static_cast<int>(kind));
  int hits = 0;
  for (int i = 0; i < 40; ++i) {
    const NodePtr root = make_node(
        Group{GroupKind::Group, false, {}, {{make_node(random_shape(dice, kind)), nullptr}}});
    hits += check_packet(random_packet(dice, 1, i % 2 == 0), World(root), Oracle(*root));
  }
  CHECK(hits > 100);
}

TEST_CASE("accel: a ray gets the same digits alone as in a packet") {
  const int seed = GENERATE(range(0, 6));
  Dice dice(100 + seed);
  const World world(random_graph(dice, 10, 300));
  for (const Kernel& kernel : available_kernels()) {
    Tracer tracer(world, kernel);
    RayPacket packet = random_packet(dice, 3, seed % 2 == 0);
    while (std::popcount(tracer.find_any(packet)) < 16) {
      packet = random_packet(dice, 3, seed % 2 == 0);
    }
    InteractionLanes together;
    InteractionLanes alone;
    const LaneMask hit = tracer.find_closest(packet);
    tracer.describe(together);

    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      packet.active = lane_bit(lane);
      REQUIRE(tracer.find_closest(packet) == (hit & lane_bit(lane)));
      tracer.describe(alone);
      if ((hit & lane_bit(lane)) != 0) {
        REQUIRE(alone.t[lane] == together.t[lane]);
        REQUIRE(alone.outward[lane] == together.outward[lane]);
        REQUIRE(alone.error_bound[lane] == together.error_bound[lane]);
      }
    }
  }
}

TEST_CASE("accel: a ray that leaves a surface does not hit it again, at any size or place") {
  const double size = GENERATE(1e-8, 1.0, 1e8);
  const double distance = GENERATE(0.0, 1e6);
  const auto kind = GENERATE(range<std::size_t>(0, kShapeKinds));
  CAPTURE(size, distance, kind);
  Dice dice(7);
  const Affine world_from_unit =
      scaling({size, size, size}) * translation({distance, -distance, distance});
  Scene scene;
  const NodePtr shape = make_node(Group{GroupKind::Transform,
                                        false,
                                        world_from_unit * rotation({0, 0, 1}, 20),
                                        {{make_node(random_shape(dice, kind)), nullptr}}});
  scene.root = make_node(Group{GroupKind::Group, false, {}, {{shape, nullptr}}});
  Probe probe(scene);
  int hits = 0;
  for (int i = 0; i < 400; ++i) {
    const Point eye = world_from_unit * as_point(5 * unit(dice.vector(1)));
    const auto first = probe.hit(eye, world_from_unit * dice.point(0.7) - eye);
    if (!first) {
      continue;
    }
    ++hits;
    const Vector direction = dice.vector(1);
    const Vector off = std::copysign(first->error_bound, dot(first->outward, direction)) *
                       as_vector(first->outward);
    const auto second = probe.hit(first->point + off, direction);
    REQUIRE(first->error_bound < 1e-5 * size);
    REQUIRE((!second || second->t > 1e-5 * size));
  }
  CHECK(hits > 10);
}

}  // namespace nr::test
