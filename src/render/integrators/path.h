// Unbiased path tracing (Kajiya 1986). At each hit a path samples the lights and its BSDF, and
// weighs the two by the power heuristic (Veach and Guibas 1995). Russian roulette ends it. Many
// paths advance together, a bounce at a time, and each packet is filled afresh from those that are
// left.
#pragma once

#include "render/integrators/direct_light.h"
#include "render/integrators/integrator.h"
#include "render/integrators/path_log.h"
#include "render/lights/caustic_casters.h"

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
  static constexpr int kSureBounces = 2;

  struct Path {
    Ray ray;
    double t_min = 0;
    double t_max = kInfinity;
    Color throughput = grey(1);
    PathStream stream;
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

    /// It was aimed at one of the `CausticCasters`, and gathers only what mirrors and glass bring
    /// it.
    bool is_aimed = false;
    /// Such light counts this much, since aimed rays and the BSDF's own both find it.
    double caustic_weight = 1;

    /// Returns how much the light that its ray finds counts. If that light `is_sampled` too,
    /// `light_pdf()` is the density of those samples.
    template <class LightPdf>
    double weight_beside(bool is_sampled, LightPdf light_pdf) const {
      if (pdf == 0) {
        return caustic_weight;
      }
      return is_aimed ? 0 : (is_sampled ? power_heuristic(pdf, light_pdf()) : 1);
    }

    /// Leaves a rough surface along a ray that has this density.
    void scatter(const Ray& next, double density) {
      ray = next;
      t_min = 0;
      t_max = kInfinity;
      pdf = density;
      ++bounces;
      has_scattered = true;
      is_unmirrored = false;
    }

    bool may_play_roulette() const { return hits > kSureBounces; }

    /// Counts a hit, and returns the first of its pairs of dimensions.
    std::uint32_t take_dimensions() {
      return static_cast<std::uint32_t>(hits++) * PathStream::kPairsForEachHit;
    }
  };

  // A hit's first pair of dimensions picks a lobe and plays roulette. These follow it.
  static constexpr std::uint32_t kDirection = 1;
  static constexpr std::uint32_t kLights = 2;
  static_assert(kLights + DirectLight::kDimensions <= PathStream::kPairsForEachHit);

  // These index `waiting_`. Aimed paths end before those that started them go on, so a sample's sum
  // is always taken in the same order.
  static constexpr std::size_t kAimed = 0;
  static constexpr std::size_t kSharp = 1;
  static constexpr std::size_t kScattered = 2;

  struct MattLanes {
    PathStreamLanes streams;
    PerLane<std::uint64_t> choice_matrix{};
    PerLane<std::uint64_t> direction_matrix{};
    PerLane<std::uint32_t> dimension{};
    PerLane<const Phong*> phong{};
    MattPoints points;
    TripleLanes<Vector> next;
    PerLane<double> pdf{};
    UvLanes choices;
    Bsdf bsdf;
  };

  struct Sum {
    Color color = {};
    double alpha = 1;
  };

  void start_paths(const SampleBatch& batch, std::size_t first_sample);
  LaneMask advance(std::span<Path* const> paths, Tracer& tracer);
  LaneMask shade_matt(std::span<Path* const> paths, const Tracer& tracer, LaneMask hit);
  void escape(const Path& path);
  void shade(Path& path, Tracer& tracer, std::size_t lane);
  Color emitted_toward(const Path& path, Tracer& tracer, std::size_t lane,
                       const SurfaceInteraction& surface, const Footprint& footprint);
  PathEnd bounce(Path& path, const ShadingPoint& at, std::uint32_t dimension);
  void aim_at_casters(const Path& path, const ShadingPoint& at, Uv u);
  PathEnd play_roulette(Path& path, double u);
  void queue(Path& path) {
    waiting_[path.is_aimed ? kAimed : (path.has_scattered ? kScattered : kSharp)].push_back(&path);
  }

  const View& view_;
  MaterialRules rules_;
  // Only what the camera sees, also in mirrors, passes through the backs of one-sided materials.
  Tracer camera_tracer_;
  Tracer scattered_tracer_;
  Media media_;
  Scattering scattering_;
  DirectLight direct_;
  CausticCasters casters_;
  Medium camera_medium_ = Medium::Air;
  bool keeps_alpha_;
  double first_width_;
  double spread_;

  std::vector<Sum> sums_;
  std::vector<Path> paths_;
  std::vector<Path> aimed_paths_;  ///< This has room for all that one bounce of `paths_` starts.
  std::vector<Path*> current_;
  std::array<std::vector<Path*>, 3> waiting_;  ///< The first list that holds any goes next.
  RayPacket packet_;
  InteractionLanes surfaces_;
  MattLanes matt_;
  RayCounts counts_;
  PathLog* log_ = nullptr;
};

}  // namespace nr
