// Every sampler draws what its density says, by Pearson's chi-square test.

#include <set>

#include "render/bsdf/bsdf.h"
#include "render/bsdf/microfacet.h"
#include "render/lights/punctual.h"
#include "render/path_stream.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/light.h"

namespace nr::test {
namespace {

constexpr double kMostExcess = 4.5;

Uv two_numbers(Dice& dice) {
  return {dice.between(0, 1), dice.between(0, 1)};
}

/// A density by area has no bound at a shape's outline, where no lattice can sum it. So samples are
/// thinned down to this density, and the test is of what is left.
double emitters_excess(const std::string& shapes, double most_density, Normal normal = {}) {
  const View view =
      square_view("Settings { integrator path } Material { emissiveColor 1 1 1 } " + shapes, 1, 1);
  const Receiver receiver{{0.013, 0.021, 0.017}, normal};
  Dice dice(3);
  Tracer tracer(*view.world, *view.kernel);
  const auto packet = std::make_unique<RayPacket>();
  return chi_square_excess(
      [&]() -> std::optional<Vector> {
        const auto sample = view.emitters->sample(receiver, two_numbers(dice));
        return sample && dice.between(0, sample->pdf) < most_density ? std::optional(sample->toward)
                                                                     : std::nullopt;
      },
      [&](Vector direction) {
        double sum = 0;
        for (packet->add(0, {receiver.point, direction}); tracer.find_closest(*packet) != 0;) {
          const Candidate hit = tracer.closest(0);
          sum += std::min(most_density,
                          view.emitters->pdf(receiver, tracer.primitives_to(hit),
                                             written_part(*hit.place.primitive, hit.part),
                                             receiver.point + hit.t * direction));
          packet->t_min[0] = hit.t * (1 + 1e-9);
        }
        return sum;
      });
}

}  // namespace

TEST_CASE("the chi-square test tells a wrong density") {
  Dice dice(1);
  const auto draw = [&] { return cosine_direction(two_numbers(dice)); };
  CHECK(chi_square_excess(draw, [](Vector v) { return std::max(v.z, 0.0) / kPi; }) < kMostExcess);
  CHECK(chi_square_excess(draw, [](Vector v) {
          return 1.1 * std::pow(std::max(v.z, 0.0), 1.2) / kPi;
        }) > kMostExcess);
}

TEST_CASE("each lobe draws directions by its own density") {
  const std::vector<std::function<void(Bsdf&)>> kinds{
      [](Bsdf& b) { b.add(LobeKind::Diffuse, grey(0.5)); },
      [](Bsdf& b) { b.add(LobeKind::Translucent, grey(0.5)); },
      [](Bsdf& b) {
        b.add_metal(grey(1), {0.9, 0.6, 0.2}, 0.5);
      },
      [](Bsdf& b) { b.add_coat(1, 1.5, 0.8); },
      [](Bsdf& b) { b.add_glass(1, grey(1), 1.5, 0.8); },
      [](Bsdf& b) { b.add_glass(1, grey(1), 1 / 1.5, 0.7); },
      [](Bsdf& b) { b.add_sheet(grey(1), 0.6); },
      [](Bsdf& b) {
        b.add(LobeKind::Mirror, grey(0.2));
        b.add(LobeKind::Diffuse, grey(0.3));
        b.add_metal(grey(0.4), grey(1), 0.5);
      }};
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (const Vector to_viewer : {Vector{0.9, 0.3, 0.2}, Vector{0.3, 1, -0.5}}) {
      CAPTURE(kind, to_viewer);
      Bsdf bsdf;
      bsdf.start(unit(Vector{1, 0.1, 0.1}), unit(to_viewer));
      kinds[kind](bsdf);
      Dice dice(2);
      const auto draw = [&]() -> std::optional<Vector> {
        const auto sample = bsdf.sample(dice.between(0, 1), two_numbers(dice));
        return sample && !is_specular(sample->kind) ? std::optional(sample->direction)
                                                    : std::nullopt;
      };
      CHECK(chi_square_excess(draw, [&](Vector v) { return bsdf.evaluate(v).pdf; }) < kMostExcess);
    }
  }
}

TEST_CASE("glass reflects what Fresnel's equations say") {
  CHECK(fresnel(1, 1.5) == Approx(0.04));
  // At Brewster's angle one polarisation is gone, and the other has ((n^2 - 1) / (n^2 + 1))^2.
  CHECK(fresnel(std::cos(std::atan(1.5)), 1.5) == Approx(0.5 * std::pow(1.25 / 3.25, 2)));
  CHECK(fresnel(std::cos(radians(42)), 1 / 1.5) == 1);
}

TEST_CASE("each glowing shape is sampled by its own density, under shear and a mirror") {
  const std::string shape = GENERATE(
      "Sphere { center 1.2 0.3 0 }", "Sphere { center 0.4 0.3 0 }",
      "Box { min 0.3 0.2 -1  max 1 2 1 }", "Box { min -1 -0.5 -1  max 1 2 0.7 }",
      "Rectangle { center 0.3 0.5 0  size 3 2 }", "Rectangle { center 0 2.2 0  size 1 1 }",
      "Disk { center 0.5 0.1 0  normal 1 1 0 }",
      "Triangle { vertex0 1 0 0  vertex1 0 1 0  vertex2 -0.5 -0.3 1 }",
      "Cone { base 0.8 -1 0  top 0.9 1 0.2  radius 0.7  topRadius 0.3 }",
      "Cylinder { base 0 -1 0  caps off }", "Capsule { base 1 -1 0  top 1 1 0  radius 0.7 }",
      "Torus { minor 0.6 }", "Box { min 0.3 0.2 -1  max 1.5 2 1  round 0.4 }");
  CAPTURE(shape);
  CHECK(emitters_excess("Transform { Scale -1.5 1 0.8  ZRotate 30 " + shape + "}", 1) <
        kMostExcess);
}

TEST_CASE("a rectangle is sampled by its own density, also across a receiver's horizon") {
  const Normal normal = GENERATE(Normal{0, 1, 0}, Normal{1, 0, 0}, Normal{0.8, -0.6, 0});
  CHECK(emitters_excess("Rectangle { center 0.2 1.2 0.3  size 1.4 0.8 }", 100, normal) <
        kMostExcess);
}

TEST_CASE("the hierarchy of emitters is sampled by its own density") {
  const std::string scene = R"(
      Define dust { Material { } Repeat i 1500 { Sphere { center 0 0 i  radius 1e-9 } } }
      Define pair {
        Disk { center 1 0 0  normal 1 0.2 0  radius 0.6 }
        Material { emissiveColor 3 1 0 }
        Transform { YRotate 80  Rectangle { center 1.5 0 0  normal 1 0 0 } }
        Instance dust
      }
      Transform { Scale 1 -2 1  XRotate 30  Instance pair }
      Group { Material { } Transform { ZRotate 170  Instance pair } }
      Material { emissiveColor 0.1 0.2 5 }
      Transform { Translate 0 0 0.5  ZRotate 100  Instance pair })";
  CHECK(emitters_excess(scene, 3) < kMostExcess);
  CHECK(emitters_excess(scene, 3, as_normal(unit(Vector{1, 1, 0}))) < kMostExcess);
}

TEST_CASE("a turned sky's map is sampled by its own density") {
  Picture picture(32, 16, {.is_float = true});
  Dice dice(4);
  for (int i = 0; i < 32 * 16; ++i) {
    picture.set(i % 32, i / 32, grey(std::pow(dice.between(0, 1), 6)));
  }
  Sky sky;
  sky.map = std::make_shared<const Texture>(picture, Encoding::Linear);
  sky.local_from_world = scaling({1, -1.5, 1}) * rotation({1, 0, 0}, 40);
  const SkySampler sampler(sky);
  CHECK(chi_square_excess([&] { return sampler.sample(sky, two_numbers(dice)); },
                          [&](Vector v) { return sampler.pdf(sky, v); }) < kMostExcess);
}

TEST_CASE("a soft sun is sampled evenly over its disc") {
  const Light sun = DirectionalLight{{-1, 0, 0}, grey(1), 120};
  Dice dice(5);
  CHECK(chi_square_excess(
            [&] {
              return SoftLight(sun).arrival({}, {1, 0, 0}, two_numbers(dice)).toward;
            },
            [](Vector v) { return v.x > 0.5 ? 1 / kPi : 0; }) < kMostExcess);
}

TEST_CASE("a pixel's 64 samples fill every grid of 64 cells, in any pair of dimensions") {
  for (const std::uint32_t dimension : {0U, 1U, 17U}) {
    for (int columns = 1; columns <= 64; columns *= 2) {
      std::set<std::pair<int, int>> cells;
      for (std::uint32_t sample = 0; sample < 64; ++sample) {
        const Uv u = SampleStream(12345, sample).pair(dimension);
        cells.emplace(static_cast<int>(u.u * columns), static_cast<int>(u.v * 64 / columns));
      }
      CHECK(cells.size() == 64);
    }
  }
}

TEST_CASE("a path's samples fill every grid of as many cells, at any hit") {
  const int count = GENERATE(16, 1024);
  for (const std::uint32_t dimension : {0U, 1U, 10U, 39U, 100U}) {
    for (int columns = 1; columns <= count; columns *= 2) {
      std::set<std::pair<int, int>> cells;
      for (int sample = 0; sample < count; ++sample) {
        const Uv u = PathStream({12345, static_cast<std::uint32_t>(sample)}).pair(dimension);
        cells.emplace(static_cast<int>(u.u * columns), static_cast<int>(u.v * count / columns));
      }
      CHECK(std::ssize(cells) == count);
    }
  }
}

TEST_CASE("the paths that go into one quadrant go on into all four alike") {
  const auto quadrant = [](Uv u) { return (u.u < 0.5 ? 0U : 1U) + (u.v < 0.5 ? 0U : 2U); };
  const std::uint64_t pixel = hash_in(0, GENERATE(1U, 2U, 3U));
  std::array<std::array<int, 4>, 4> counts{};
  for (std::uint32_t sample = 0; sample < 64; ++sample) {
    const PathStream stream({pixel, sample});
    ++counts[quadrant(stream.pair(1))][quadrant(stream.pair(1 + PathStream::kPairsForEachHit))];
  }
  for (const std::array<int, 4>& row : counts) {
    CHECK(row == std::array{4, 4, 4, 4});
  }
}

TEST_CASE("a path's dimensions are uniform and independent, though they share a matrix") {
  std::uint64_t pixel = 0;
  const auto draw = [&] {
    const PathStream stream({hash_in(0, ++pixel), 5});
    return direction_in_cap({stream.pair(1).u, stream.pair(2).u}, 2);
  };
  CHECK(chi_square_excess(draw, [](Vector) { return 1 / (4 * kPi); }) < kMostExcess);
}

TEST_CASE("a sample's dimensions are uniform and independent, from pixel to pixel") {
  std::uint64_t pixel = 0;
  const auto draw = [&] {
    const SampleStream stream(hash_in(0, ++pixel), 5);
    return direction_in_cap({stream.pair(2).u, stream.pair(3).v}, 2);
  };
  CHECK(chi_square_excess(draw, [](Vector) { return 1 / (4 * kPi); }) < kMostExcess);
}

}  // namespace nr::test
