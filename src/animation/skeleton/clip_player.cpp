#include "animation/skeleton/clip_player.h"

#include <algorithm>
#include <cmath>

namespace nr {

ClipPlayer::ClipPlayer(const Performer& performer, const Playing& playing)
    : performer_(performer), playing_(playing) {
  if (!playing.loop || duration() <= 0) {
    return;
  }
  // Any longer, and three passes would overlap.
  fade_ = std::clamp(*playing.loop, 0.0, duration() / 2);
  period_ = duration() - fade_;
  seam_.emplace([this](double elapsed) { return recorded(period_ + elapsed); },
                [this](double elapsed) { return recorded(elapsed); }, fade_);
}

double ClipPlayer::duration() const {
  return static_cast<double>(playing_.last_frame - playing_.first_frame) / playing_.fps;
}

Stance ClipPlayer::recorded(double elapsed) const {
  const auto steps = static_cast<double>(playing_.last_frame - playing_.first_frame);
  const double position = elapsed > 0 ? std::min(elapsed * playing_.fps, steps) : 0;
  const std::size_t frame = playing_.first_frame + static_cast<std::size_t>(position);
  const std::size_t next = std::min(frame + 1, playing_.last_frame);
  const std::vector<Pose>& frames = playing_.clip->frames;
  return performer_.between(frames[frame], frames[next], position - std::floor(position));
}

Stance ClipPlayer::at(double elapsed) const {
  if (!seam_ || elapsed <= period_) {
    return recorded(elapsed);
  }
  // Beyond this a double cannot tell one pass from the next, and the way gone could overflow.
  constexpr double kMostPasses = 0x1p52;
  elapsed = std::min(elapsed, kMostPasses * period_);
  const double into_pass = std::fmod(elapsed, period_);
  const double passes = std::round((elapsed - into_pass) / period_);
  const Carry& step = seam_->carry_after();
  if (into_pass < fade_) {
    return carried(repeated(step, passes - 1),
                   seam_->blend(recorded(period_ + into_pass), recorded(into_pass), into_pass));
  }
  return carried(repeated(step, passes), recorded(into_pass));
}

}  // namespace nr
