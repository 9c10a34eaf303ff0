// Precision at depth: 4^20 spheres, each a millionth of the whole, against a tracer that knows only
// this one shape and works in long doubles.
#include <cmath>

#include "job/load.h"
#include "render/samples.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

using Wide = std::array<long double, 3>;

constexpr int kLevels = 20;
constexpr std::array<Wide, 4> kCorners{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};

// It is turned and moved, so that no coordinate is a round number.
const std::string kFractal = R"(
  Define level(n) {
    If (n == 0) { Sphere { } } Else {
      Repeat i 4 {
        Transform {
          UniformScale 0.5  Translate (i < 2 ? 1 : -1) (i % 2 ? -1 : 1) (i % 3 ? -1 : 1)
          Instance level(n - 1)
        }
      }
    }
  }
  Transform { Translate 0.3 0.2 0.1  YRotate 30  Instance level(20) })";

Wide unturned(Vector v) {
  const long double cosine = std::sqrt(3.0L) / 2;
  return {cosine * v.x - 0.5L * v.z, v.y, 0.5L * v.x + cosine * v.z};
}

struct WideRay {
  Wide origin;
  Wide direction;
};

/// Lowers `nearest` to the first hit in the part around `center`, whose corners are `size` away
/// along each axis.
void search(const WideRay& ray, const Wide& center, long double size, int levels,
            long double& nearest) {
  long double ahead = 0;
  long double speed = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    ahead += (center[i] - ray.origin[i]) * ray.direction[i];
    speed += ray.direction[i] * ray.direction[i];
  }
  ahead /= speed;
  long double gap = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const long double across = ray.origin[i] + ahead * ray.direction[i] - center[i];
    gap += across * across;
  }
  const long double radius = levels == 0 ? size : 1.75L * size;  // More than the root of 3.
  const long double half = std::sqrt((radius * radius - gap) / speed);
  if (!(ahead + half > 0 && ahead - half < nearest)) {
    return;
  }
  if (levels == 0) {
    nearest = ahead - half > 0 ? ahead - half : nearest;
    return;
  }
  for (const Wide& corner : kCorners) {
    const auto along = [&](std::size_t i) { return center[i] + corner[i] * size / 2; };
    search(ray, {along(0), along(1), along(2)}, size / 2, levels - 1, nearest);
  }
}

double true_distance(const Ray& ray) {
  Wide origin = unturned(as_vector(ray.origin));
  const Wide shift = unturned({0.3, 0.2, 0.1});
  for (std::size_t i = 0; i < 3; ++i) {
    origin[i] -= shift[i];
  }
  long double nearest = INFINITY;
  search({origin, unturned(ray.direction)}, {}, 1, kLevels, nearest);
  return static_cast<double>(nearest);
}

}  // namespace

TEST_CASE("accel: 20 levels down, every pixel sees the sphere that long doubles see") {
  // The corner (1, 1, 1), in the world. A leaf's radius is 2^-20, or about 1e-6.
  const std::string tip = "(0.3 + cos(30) + 0.5) 1.2 (0.1 + cos(30) - 0.5)";
  const std::string camera =
      GENERATE_COPY(std::string("center 1.5 2.2 6  lookAt 0.3 0.2 0.1  angle 30"),
                    "center (0.8 + cos(30) + 4e-6) (1.2 + 3e-6) (cos(30) - 0.4 + 9e-6)  lookAt " +
                        tip + " angle 60",
                    "center 3 2 6  lookAt " + tip + " angle 0.0001");
  Job job;
  job.size = {48, 48};
  const View view = view_of(job, scene_of(kFractal + " PerspectiveCamera { " + camera + " }"));
  for (const Kernel& kernel : available_kernels()) {
    INFO(camera << " with " << kernel.name);
    Tracer tracer(*view.world, kernel);
    int hits = 0;
    int wrong = 0;
    for_each_batch(whole(view.options.size), Lens(view), Sampler({}), 1,
                   [&](const SampleBatch& batch) {
                     const LaneMask hit = tracer.find_closest(batch.packet);
                     for (const std::size_t lane : SetBits(batch.packet.active)) {
                       const double expected = true_distance(batch.packet.rays[lane]);
                       const bool is_hit = (hit & lane_bit(lane)) != 0;
                       hits += is_hit ? 1 : 0;
                       wrong += (is_hit ? std::abs(tracer.distances()[lane] - expected) < 1e-10
                                        : std::isinf(expected))
                                    ? 0
                                    : 1;
                     }
                     wrong += std::popcount(tracer.find_any(batch.packet) ^ hit);
                   });
    CHECK(hits > 200);
    CHECK(wrong == 0);
  }
}

}  // namespace nr::test
