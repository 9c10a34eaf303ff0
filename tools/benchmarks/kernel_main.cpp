// Times nestray's kernel against Embree's, on one thread and the very same rays.
//
// usage: nestray_kernel_bench SCENE ROUNDS [ONLY]
//
// It traces the scene's last node, from a camera that fills a square picture with it.
// For each kind of ray and each contender it prints a line of tab-separated fields: the kind, the
// engine, its setting, the share of rays on which it agrees with the first, and each round's
// millions of rays a second. ONLY keeps the contenders whose line holds that text, for profiling.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "accel/tracer.h"
#include "base/system/stopwatch.h"
#include "job/load.h"
#include "kernel_rays.h"
#include "math/angle.h"
#include "math/hash.h"
#include "render/samples.h"
#include "scene/graph/measure.h"

namespace nr::bench {
namespace {

constexpr int kSide = 1024;
/// Far enough off a surface that floats do not hit it again.
constexpr double kLift = 1e-4;

/// Fills packets with rays that floats can hold, so that both engines get the same.
class RayList {
 public:
  explicit RayList(RaySet set) : set_(std::move(set)) {}

  void add(const Ray& ray, double far = kInfinity) {
    const auto narrowed = [](auto v) {
      return decltype(v){static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    };
    open_.add(count_++ % kLanes, {narrowed(ray.origin), narrowed(ray.direction)}, 0,
              static_cast<float>(far));
    if (count_ % kLanes == 0) {
      set_.packets.push_back(open_);
    }
  }
  RaySet finish() { return std::move(set_); }

 private:
  RayPacket open_;
  RaySet set_;
  std::size_t count_ = 0;
};

/// As a matt surface scatters light.
Vector scattered(Normal normal, std::uint64_t seed) {
  const double share = unit_interval(hash_in(seed, 1));
  const SineCosine turn = sine_cosine(360 * unit_interval(hash_in(seed, 2)));
  const Tangents tangents = tangents_of(as_vector(normal));
  return std::sqrt(share) * (turn.cosine * tangents.first + turn.sine * tangents.second) +
         std::sqrt(1 - share) * as_vector(normal);
}

/// Camera rays, and from each of their hits a shadow ray and a scattered one.
std::vector<RaySet> rays_at(const View& view) {
  RayList camera({"camera", false, true, {}});
  RayList shadow({"shadow", true, true, {}});
  RayList incoherent({"incoherent", false, false, {}});
  const Point light = std::get<PointLight>(view.stage.lights.front().light).position;
  Tracer tracer(*view.world, *view.kernel);
  InteractionLanes surfaces;
  std::uint64_t seed = 0;
  for_each_batch(whole(view.options.size), Lens(view), Sampler({}), 1,
                 [&](const SampleBatch& batch) {
                   for (const std::size_t lane : SetBits(batch.packet.active)) {
                     camera.add(batch.packet.rays[lane]);
                   }
                   const LaneMask hit = tracer.find_closest(batch.packet);
                   tracer.describe(surfaces);
                   for (const std::size_t lane : SetBits(hit)) {
                     const Normal outward = surfaces.outward[lane];
                     const Normal normal =
                         dot(outward, batch.packet.rays.direction[lane]) < 0 ? outward : -outward;
                     const Point start = surfaces.point[lane] + kLift * as_vector(normal);
                     shadow.add({start, unit(light - start)}, length(light - start));
                     incoherent.add({start, scattered(normal, hash_in(0, ++seed))});
                   }
                 });
  return {camera.finish(), shadow.finish(), incoherent.finish()};
}

double trace_with(Tracer& tracer, const RaySet& rays, std::span<const RayPacket> packets,
                  std::span<float> distances) {
  const std::vector<RayPacket> copies(packets.begin(), packets.end());
  std::vector<LaneMask> hits(copies.size());
  std::vector<PerLane<double>> ts(copies.size());
  const Stopwatch stopwatch;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    hits[i] = rays.wants_any_hit ? tracer.find_any(copies[i]) : tracer.find_closest(copies[i]);
    if (!rays.wants_any_hit) {
      ts[i] = tracer.distances();
    }
  }
  const double seconds = stopwatch.seconds();
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const bool is_hit = (hits[i / kLanes] & lane_bit(i % kLanes)) != 0;
    distances[i] = is_hit ? static_cast<float>(ts[i / kLanes][i % kLanes]) : INFINITY;
  }
  return seconds;
}

Contender nestray_contender(const World& world, const Kernel& kernel) {
  return {"nestray", kernel.name,
          [tracer = std::make_shared<Tracer>(world, kernel)](const RaySet& rays, auto packets,
                                                             auto distances) {
            return trace_with(*tracer, rays, packets, distances);
          }};
}

/// In millions of rays a second.
double speed_of(const Contender& contender, const RaySet& rays, Distances& distances) {
  constexpr std::size_t kPacketsInATile = 16;
  double seconds = 0;
  for (std::size_t first = 0; first < rays.packets.size(); first += kPacketsInATile) {
    const std::size_t count = std::min(kPacketsInATile, rays.packets.size() - first);
    seconds += contender.trace(rays, std::span(rays.packets).subspan(first, count),
                               std::span(distances).subspan(first * kLanes, count * kLanes));
  }
  return static_cast<double>(distances.size()) / seconds / 1e6;
}

double share_agreeing(const Distances& a, const Distances& b) {
  constexpr float kSameDistance = 1e-3F;
  double agreeing = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    agreeing += a[i] == b[i] || std::abs(a[i] - b[i]) < kSameDistance ? 1 : 0;
  }
  return agreeing / static_cast<double>(a.size());
}

void race(const RaySet& rays, const std::vector<Contender>& contenders, int rounds) {
  Distances first;
  Distances distances(rays.packets.size() * kLanes);
  std::vector<std::vector<double>> speeds(contenders.size());
  std::vector<double> agreement(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      speeds[i].push_back(speed_of(contenders[i], rays, distances));
      first = first.empty() ? distances : first;
      agreement[i] = share_agreeing(first, distances);
    }
  }
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    fmt::print("{}\t{}\t{}\t{:.5f}\t{:.2f}\n", rays.name, contenders[i].engine,
               contenders[i].setting, agreement[i], fmt::join(speeds[i], "\t"));
  }
}

/// The scene's subject alone, from the scene's camera, zoomed in until it fills the picture.
View view_of_subject(const Job& job, const Scene& scene, const NodePtr& subject) {
  Group alone;
  alone.children.push_back({subject, nullptr});
  const NodePtr root = make_node(std::move(alone));
  View view = view_of(job, scene);
  view.world = std::make_shared<const World>(root);
  const Bounds bounds = exact_size(*root).bounds;
  Camera& camera = view.stage.camera;
  const Vector to_subject = bounds.center() - camera.center;
  camera.direction = unit(to_subject);
  camera.up = unit(across({0, 1, 0}, camera.direction));
  camera.lens =
      Perspective{2 * degrees(std::atan(magnitude(bounds.size()) / 2 / length(to_subject)))};
  return view;
}

void run(const std::vector<std::string>& words) {
  Job job;
  job.scene = words.at(0);
  job.size = {kSide, kSide};
  Files files;
  Diagnostics diagnostics;
  const Scene scene = load_scene(job, files, diagnostics);
  const NodePtr subject = scene.root->children().back().node;
  const View view = view_of_subject(job, scene, subject);
  std::vector<Contender> contenders;
  for (const Kernel& kernel : available_kernels()) {
    contenders.push_back(nestray_contender(*view.world, kernel));
  }
  const bool is_ours_alone = words.size() > 2 && words[2].find("nestray") != std::string::npos;
  const std::vector<Contender> peers =
      is_ours_alone ? std::vector<Contender>{} : embree_contenders(*subject);
  contenders.insert(contenders.end(), peers.begin(), peers.end());
  for (const RaySet& rays : rays_at(view)) {
    std::vector<Contender> chosen = contenders;
    std::erase_if(chosen, [&](const Contender& one) {
      const std::string line = rays.name + " " + one.engine + " " + one.setting;
      return words.size() > 2 && line.find(words[2]) == std::string::npos;
    });
    race(rays, chosen, std::stoi(words.at(1)));
  }
}

}  // namespace
}  // namespace nr::bench

int main(int count, char** words) {
  try {
    nr::bench::run({words + 1, words + count});
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}
