// Unbiased path tracing (Kajiya 1986). At each hit a path samples the lights and its BSDF, and
// weighs the two by the power heuristic (Veach and Guibas 1995). Russian roulette ends it. Many
// paths advance together, a bounce at a time, and each packet is filled afresh from those that are
// left.
#pragma once

#include "render/integrators/direct_light.h"
#include "render/integrators/integrator.h"
#include "render/integrators/path_log.h"

namespace nr {

class PathIntegrator final : public Integrator {
 public:
  /// If it `keeps_alpha`, the background is clear where it is seen directly or through glass.
  explicit PathIntegrator(const View& view, bool keeps_alpha = false);

  void integrate(const SampleBatch& batch, SampleColors& samples) override {
    integrate_all({&batch, 1}, {&samples, 1});
  }
  std::size_t batches_at_once() const override { return 32; }
  void integrate_all(std::span<const SampleBatch> batches,
                     std::span<SampleColors> samples) override;
  RayCounts counts() const override;

  /// Follows the path of a batch of one sample, and writes down each step.
  PathLog explain(const SampleBatch& one_sample, Color& color);

 private:
  struct Path {
    Ray ray;
    double t_min = 0;
    double t_max = kInfinity;
    Color throughput = grey(1);
    SampleStream stream;
    std::uint32_t sample = 0;  ///< This indexes `sums_`.
    Medium medium = Medium::Air;
    int bounces = 0;
    int hits = 0;  ///< These include the surfaces that it passed straight through.
    /// The BSDF chose the ray with this density. It is 0 if no light's sample could have been this
    /// ray, as after a mirror.
    double pdf = 0;
    Receiver receiver = {};      ///< The lights were sampled from here.
    double width = 0;            ///< Until it scatters, its cone is this wide at its origin.
    bool has_scattered = false;  ///< It has left a rough surface.
    bool is_unmirrored = true;   ///< It has only passed through glass since the camera.

    /// Counts a hit, and returns the first of its pairs of dimensions.
    std::uint32_t take_dimensions() {
      return SampleStream::kFirstFree +
             static_cast<std::uint32_t>(hits++) * (kLights + DirectLight::kDimensions);
    }
  };

  // A hit's first pair of dimensions picks a lobe and plays roulette. These follow it.
  static constexpr std::uint32_t kDirection = 1;
  static constexpr std::uint32_t kLights = 2;

  struct MattLanes {
    StreamLanes streams;
    PerLane<std::uint32_t> dimension{};
    PerLane<const Phong*> phong{};
    TripleLanes<Vector> facing;
    RayLanes next;
    PerLane<double> pdf{};
    std::array<PerLane<double>, 2> for_emitters{};
    Bsdf bsdf;
  };

  struct Sum {
    Color color = {};
    double alpha = 1;
  };

  LaneMask advance(std::span<Path> paths, Tracer& tracer);
  LaneMask shade_matt(std::span<Path> paths, const Tracer& tracer, LaneMask hit);
  void escape(const Path& path);
  void shade(Path& path, Tracer& tracer, std::size_t lane);
  Color emitted_toward(const Path& path, Tracer& tracer, std::size_t lane,
                       const SurfaceInteraction& surface, const Footprint& footprint);
  PathEnd bounce(Path& path, const ShadingPoint& at, std::uint32_t dimension);
  PathEnd play_roulette(Path& path, std::uint32_t dimension);

  const View& view_;
  MaterialRules rules_;
  // Only what the camera sees, also in mirrors, passes through the backs of one-sided materials.
  Tracer camera_tracer_;
  Tracer scattered_tracer_;
  Media media_;
  Scattering scattering_;
  DirectLight direct_;
  Medium camera_medium_ = Medium::Air;
  bool keeps_alpha_;
  double first_width_;
  double spread_;

  std::vector<Sum> sums_;
  std::vector<Path> current_;
  std::array<std::vector<Path>, 2> waiting_;  ///< The index is `has_scattered`.
  RayPacket packet_;
  InteractionLanes surfaces_;
  MattLanes matt_;
  RayCounts counts_;
  PathLog* log_ = nullptr;
};

}  // namespace nr
