// Whitted's recursion, a packet at a time. A lane keeps its place in the shadow, mirror and glass
// packets that follow from it, so those rays stay near their neighbours, and its sum is always
// taken in the same order.
#pragma once

#include <memory>

#include "render/lens.h"
#include "render/lit_points.h"
#include "render/ray_log.h"

namespace nr {

/// One for each thread.
class Shader {
 public:
  explicit Shader(const View& view);

  /// Sets the colour of each active lane. Returns those that hit something.
  LaneMask shade(const RayPacket& camera_rays, TripleLanes<Color>& colors);

  /// Shades a packet of one ray, and writes down each step.
  RayLog explain(const RayPacket& one_ray, Color& color);

  RayCounts counts() const;

 private:
  struct Wave {
    RayPacket packet;
    // What each ray carries down from the camera.
    TripleLanes<Color> share;  ///< Of its colour in the sample's.
    PerLane<double> weight;    ///< The courses' measure of that share.
    PerLane<double> width;     ///< Of its cone at its origin, in world units.
    PerLane<double> medium;    ///< The index of refraction around it, for Fresnel glass.
    RayKind kind;
    int depth;
  };

  /// The hits of the current wave.
  struct Patches {
    SurfaceLanes surface;
    /// Lanes with one plain material share the finish of the first.
    PerLane<Finish> finishes;
    PerLane<const Finish*> finish;
    PerLane<double> width;
    TripleLanes<Color> diffuse;
    TripleLanes<Color> reflective;
    TripleLanes<Color> glow;  ///< Emitted light and highlights.
    LaneMask back;
    LaneMask glossy;
    /// Mirrors whose ray starts where the shadow rays do, and turns about the normal that lights
    /// see.
    LaneMask plain_mirrors;
    LaneMask other_bounces;
  };

  LaneMask shade_wave(const Wave& wave, TripleLanes<Color>& colors);
  LaneMask prepare(const Wave& wave, LaneMask hit);
  void carry_normals_wrongly(LaneMask hit);
  LaneMask place_points(const Wave& wave, LaneMask hit);
  void take_finish(const Finish& finish, LaneMask lanes, LaneMask with_one_normal, bool is_first);
  void add_lights(const Wave& wave, LaneMask lanes);
  Color highlight_at(const Wave& wave, std::size_t lane) const;
  void add_colors(const Wave& wave, LaneMask missed, LaneMask lit,
                  TripleLanes<Color>& colors) const;

  void bounce(const Wave& wave);
  void bounce_plain_mirrors(const Wave& wave, Wave& mirror) const;
  void bounce_lane(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass);
  void bounce_off_fresnel_glass(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass);
  void send(const Wave& wave, std::size_t lane, Vector direction, Color color, Wave& next) const;
  void queue(std::unique_ptr<Wave> wave);
  void count_deep_rays(LaneMask lanes);
  std::unique_ptr<Wave> new_wave(RayKind kind, int depth);

  void log_ray(const Wave& wave, bool is_hit, bool is_lit);
  void log_light(const Wave& wave, const Light& light, bool is_lit);

  const View& view_;
  FinishRules rules_;
  Tracer tracer_;

  double first_width_;
  double spread_;

  std::vector<std::unique_ptr<Wave>> waiting_;
  std::vector<std::unique_ptr<Wave>> spare_;
  Patches patches_{};
  LitPoints points_;
  RayCounts counts_;
  /// Of each sample, those deeper than are always followed.
  std::optional<PerLane<std::int64_t>> deep_rays_;
  RayLog* log_ = nullptr;
};

}  // namespace nr
