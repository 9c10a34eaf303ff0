#pragma once

#include <functional>

#include "accel/tracer.h"
#include "accel/traverse/kernel.h"
#include "accel/world.h"
#include "render/lights/emitters.h"
#include "render/lights/sky_sampler.h"
#include "render/options.h"
#include "render/rules.h"
#include "scene/stage.h"

namespace nr {

/// All that a picture is made from. It is read-only, and shared by every thread.
struct View {
  RenderRules rules;
  Stage stage;
  RenderOptions options;
  std::shared_ptr<const World> world;
  const Kernel* kernel = nullptr;
  std::string_view edition = {};  ///< Messages call the rules by this name.

  std::shared_ptr<const Emitters> emitters = nullptr;
  std::shared_ptr<const SkySampler> sky_sampler =
      nullptr;  ///< Only a path's sky with a map has one.
  /// If anything moves while the shutter is open, this returns the view at a share of that time. It
  /// takes what it can from the view of an earlier moment.
  std::function<View(double share, const View& earlier)> at_moment = nullptr;

  // A tool may change what the integrator sees, as `diagnose` does to make a student's mistakes.
  std::function<void(Tracer&, LaneMask, InteractionLanes&)> adjust_hits = nullptr;
  std::function<Vector(Vector)> adjust_toward_light = nullptr;

  bool has_emitters() const { return emitters && !emitters->empty(); }
  bool samples_sky() const { return sky_sampler && !sky_sampler->empty(); }
};

struct RayCounts {
  std::int64_t camera = 0;
  std::int64_t camera_hits = 0;
  std::int64_t shadow = 0;
  std::int64_t bounced = 0;

  void add(const RayCounts& other) {
    camera += other.camera;
    camera_hits += other.camera_hits;
    shadow += other.shadow;
    bounced += other.bounced;
  }
};

}  // namespace nr
