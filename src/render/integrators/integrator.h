#pragma once

#include "render/samples.h"
#include "render/view.h"

namespace nr {

/// Finds what camera rays see, a packet at a time. Each thread has one of its own.
class Integrator {
 public:
  virtual ~Integrator() = default;

  /// Sets each active lane. The result for a lane may depend on its own ray and sample alone.
  virtual void integrate(const SampleBatch& batch, SampleColors& samples) = 0;
  virtual RayCounts counts() const = 0;
};

}  // namespace nr
