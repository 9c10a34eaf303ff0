// One clip on one performer, with its loop.
#pragma once

#include <optional>

#include "animation/skeleton/cross_fade.h"
#include "animation/skeleton/performer.h"

namespace nr {

class ClipPlayer {
 public:
  /// Both must outlive it.
  ClipPlayer(const Performer& performer, const Playing& playing);

  /// From its first frame to its last, in seconds.
  double duration() const;
  /// `elapsed` counts from the clip's start. Before that it holds its first frame, and after its
  /// end its last, unless it loops.
  Stance at(double elapsed) const;

 private:
  Stance recorded(double elapsed) const;

  const Performer& performer_;
  const Playing& playing_;
  // Passes overlap by the fade, so one starts each `period_`, which is that much under the
  // duration.
  double fade_ = 0;
  double period_ = 0;
  std::optional<CrossFade> seam_;
};

}  // namespace nr
