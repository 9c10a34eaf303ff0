// Plays each clip with its loop, and lays the clips over one another.
#include <algorithm>
#include <cmath>
#include <utility>

#include "animation/skeleton/cross_fade.h"
#include "animation/skeleton/skeleton.h"

namespace nr {
namespace {

/// A player plays one clip on one performer, with its loop.
class ClipPlayer {
 public:
  /// Both arguments must outlive the player.
  ClipPlayer(const Performer& performer, const Playing& playing)
      : performer_(performer), playing_(playing) {
    if (!playing.loop || duration() <= 0) {
      return;
    }
    // A longer fade would make three passes overlap.
    fade_ = std::clamp(*playing.loop, 0.0, duration() / 2);
    period_ = duration() - fade_;
    seam_.emplace([this](double elapsed) { return recorded(period_ + elapsed); },
                  [this](double elapsed) { return recorded(elapsed); }, fade_);
  }

  /// Returns the seconds from the first frame played to the last.
  double duration() const {
    return static_cast<double>(playing_.last_frame - playing_.first_frame) / playing_.fps;
  }

  /// `elapsed` counts from the clip's start. Before that the clip holds its first frame, and after
  /// its end its last, unless it loops.
  Stance at(double elapsed) const {
    if (!seam_ || elapsed <= period_) {
      return recorded(elapsed);
    }
    // Beyond this count a double cannot tell one pass from the next, and the distance could
    // overflow.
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

 private:
  Stance recorded(double elapsed) const {
    const auto steps = static_cast<double>(playing_.last_frame - playing_.first_frame);
    const double position = elapsed > 0 ? std::min(elapsed * playing_.fps, steps) : 0;
    const std::size_t frame = playing_.first_frame + static_cast<std::size_t>(position);
    const std::size_t next = std::min(frame + 1, playing_.last_frame);
    const std::vector<Pose>& frames = playing_.clip->frames;
    return performer_.between(frames[frame], frames[next], position - std::floor(position));
  }

  const Performer& performer_;
  const Playing& playing_;
  // Passes overlap by the fade, so one starts each `period_`, which is that much under the
  // duration.
  double fade_ = 0;
  double period_ = 0;
  std::optional<CrossFade> seam_;
};

/// An overlay is a clip that takes over from the motion under it, and hands back unless it loops.
class ClipOverlay {
 public:
  /// `under` is a function of the scene's time, and is not kept.
  ClipOverlay(const Performer& performer, const Playing& playing, const CrossFade::Motion& under)
      : player_(performer, playing),
        start_(playing.at),
        blend_(std::max(playing.blend, 0.0)),
        fade_in_([&](double elapsed) { return under(start_ + elapsed); },
                 [&](double elapsed) { return player_.at(elapsed); }, blend_) {
    if (playing.loop) {
      return;
    }
    // A clip too short for both fades holds its last frame until they are done.
    hand_back_ = start_ + std::max(player_.duration() - blend_, blend_);
    fade_out_.emplace([&](double elapsed) { return alone_at(hand_back_ + elapsed); },
                      [&](double elapsed) { return under(hand_back_ + elapsed); }, blend_);
  }

  bool hides_all_under(double time) const { return time >= start_ + blend_ && time <= hand_back_; }

  Stance alone_at(double time) const {
    return carried(fade_in_.carry_after(), player_.at(time - start_));
  }

  /// Returns the stance at a time when the overlay does not hide all that is under it.
  Stance over(Stance under, double time) const {
    if (time < start_) {
      return under;
    }
    if (time < start_ + blend_ || !fade_out_) {
      return fade_in_.blend(std::move(under), player_.at(time - start_), time - start_);
    }
    if (time < hand_back_ + blend_) {
      return fade_out_->blend(alone_at(time), std::move(under), time - hand_back_);
    }
    return carried(fade_out_->carry_after(), std::move(under));
  }

 private:
  ClipPlayer player_;
  double start_;
  double blend_;
  double hand_back_ = kInfinity;  ///< The overlay starts to fade out at this time.
  CrossFade fade_in_;
  std::optional<CrossFade> fade_out_;
};

/// Each overlay works out its fades once, from those under it, so n of them cost n squared at most.
class ClipStack {
 public:
  ClipStack(const Performer& performer, std::span<const Playing> clips)
      : base_(performer, clips.front()), base_start_(clips.front().at) {
    for (const Playing& playing : clips.subspan(1)) {
      ClipOverlay overlay(performer, playing, [this](double time) { return at(time); });
      overlays_.push_back(std::move(overlay));
    }
  }

  Stance at(double time) const {
    std::size_t next = overlays_.size();
    while (next > 0 && !overlays_[next - 1].hides_all_under(time)) {
      --next;
    }
    Stance stance = next > 0 ? overlays_[next - 1].alone_at(time) : base_.at(time - base_start_);
    for (const ClipOverlay& overlay : std::span(overlays_).subspan(next)) {
      stance = overlay.over(std::move(stance), time);
    }
    return stance;
  }

 private:
  ClipPlayer base_;
  double base_start_;
  std::vector<ClipOverlay> overlays_;
};

/// Returns the clips without the topmost overlays that are still to start.
std::span<const Playing> clips_begun(std::span<const Playing> clips, double time) {
  while (clips.size() > 1 && time < clips.back().at) {
    clips = clips.first(clips.size() - 1);
  }
  return clips;
}

}  // namespace

Pose pose_at(const Skeleton& skeleton, std::span<const Playing> clips, double time) {
  Pose pose = skeleton.rest;
  if (clips.empty()) {
    return pose;
  }
  for (const Performer& performer : performers_of(skeleton, clips)) {
    performer.write(ClipStack(performer, clips_begun(clips, time)).at(time), pose);
  }
  return pose;
}

}  // namespace nr
