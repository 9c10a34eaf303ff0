// Whitted's recursion, a packet at a time. A lane keeps its place in the shadow, mirror and glass
// packets that follow from it, so those rays stay near their neighbours, and its sum is always
// taken in the same order.
#pragma once

#include <memory>

#include "render/integrators/integrator.h"
#include "render/integrators/ray_log.h"
#include "render/lens.h"
#include "render/lights/lit_points.h"
#include "render/samples.h"

namespace nr {

class WhittedIntegrator final : public Integrator {
 public:
  /// If it `keeps_alpha`, the background is clear where it is seen directly or through glass.
  explicit WhittedIntegrator(const View& view, bool keeps_alpha = false);

  void integrate(const SampleBatch& batch, SampleColors& samples) override;
  RayCounts counts() const override;

  /// Shades a batch of one sample, and writes down each step.
  RayLog explain(const SampleBatch& one_sample, Color& color);

 private:
  struct Wave {
    RayPacket packet;
    // What each ray carries down from the camera.
    TripleLanes<Color> throughput;  ///< The ray's colour counts this much in its sample.
    PerLane<double> weight;         ///< The courses' measure of that share.
    PerLane<double> width;          ///< The ray's cone is this wide at its origin, in world units.
    PerLane<double> outer_index;    ///< Of refraction, around it, for a course's Fresnel glass.
    PerLane<Medium> medium;
    PerLane<int> budget;             ///< How many rays it may yet split into.
    PerLane<int> total_reflections;  ///< In media these count as no bounces, since nothing splits.
    LaneMask unmirrored;  ///< The rays that have only passed through glass since the camera.
    Color factor;         ///< The log shows this share of one ray's colour in its parent's.
    RayKind kind;
    int depth;
  };

  /// The hits of the current wave.
  struct WaveHits {
    InteractionLanes surface;
    /// Lanes with one plain material share the material of the first.
    PerLane<MaterialParameters> own_parameters;
    PerLane<const MaterialParameters*> parameters;
    PerLane<double> width;
    TripleLanes<Color> diffuse;
    TripleLanes<Color> reflective;
    TripleLanes<Color> glow;       ///< Emitted light and highlights.
    PerLane<Interface> interface;  ///< This is set for glass, where media are tracked.
    LaneMask back;
    LaneMask reflects_lights;
    LaneMask glass;
    LaneMask glossy;
    /// Mirrors whose ray starts where the shadow rays do, and turns about the normal that lights
    /// see.
    LaneMask plain_mirrors;
    LaneMask other_bounces;
  };

  /// The rays that go on from a hit. One whose colour is black does not.
  struct Scattered {
    Vector mirrored;
    Color reflective;
    Vector refracted = {};
    Color transparent = {};
    double outer_index = 1;  ///< Fresnel glass gives the refracted ray this index.
    bool is_trapped = false;
  };

  LaneMask shade_wave(Wave& wave, SampleColors& samples);
  void absorb(Wave& wave, LaneMask hit) const;
  LaneMask pass_inner_faces(const Wave& wave);
  LaneMask prepare(const Wave& wave, LaneMask hit);
  LaneMask place_points(const Wave& wave, LaneMask hit);
  void take_parameters(const MaterialParameters& parameters, LaneMask lanes,
                       LaneMask with_one_normal, bool is_first);
  void add_lights(const Wave& wave, LaneMask lanes);
  Color highlight_at(const Wave& wave, std::size_t lane) const;
  void add_background(const Wave& wave, LaneMask missed, SampleColors& samples) const;
  void add_colors(const Wave& wave, LaneMask lit, TripleLanes<Color>& colors) const;
  LaneMask out_of_bounces(const Wave& wave) const;
  void bounce(const Wave& wave);
  void bounce_plain_mirrors(const Wave& wave, Wave& mirror) const;
  void bounce_lane(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass);
  Scattered scatter(const Wave& wave, std::size_t lane) const;
  Scattered scatter_about(const Wave& wave, std::size_t lane, Normal outward) const;
  Scattered scatter_by_fresnel(const Wave& wave, std::size_t lane) const;
  void send(const Wave& wave, std::size_t lane, Vector direction, Color color, Wave& next) const;
  void queue(std::unique_ptr<Wave> wave);
  std::unique_ptr<Wave> new_wave(RayKind kind, int depth);

  void log_ray(const Wave& wave, bool is_hit, bool is_lit);
  void log_light(const Wave& wave, const Light& light, bool is_lit);
  void log_area_light(const Wave& wave);

  const View& view_;
  MaterialRules rules_;
  Tracer tracer_;
  Media media_;
  bool has_media_;
  Medium camera_medium_ = Medium::Air;
  bool keeps_alpha_;

  double first_width_;
  double spread_;

  std::vector<std::unique_ptr<Wave>> waiting_;
  std::vector<std::unique_ptr<Wave>> spare_;
  WaveHits hits_{};
  LitPoints points_;
  RayCounts counts_;
  RayLog* log_ = nullptr;
};

}  // namespace nr
