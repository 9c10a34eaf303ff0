#pragma once

#include "render/lights/light_tree.h"
#include "render/warp.h"
#include "scene/shapes/rectangle.h"

namespace nr {

/// Points on a rectangle, with a density that is bilinear between the light that its corners send
/// to a receiver (Hart et al. 2020, "Practical product sampling by fitting and composing warps").
/// It has no branches, for lane_loops.h.
class RectangleWarp {
 public:
  /// From nearer than this, the corners say too little about the middle.
  [[gnu::always_inline]] static bool fits(const Rectangle& rectangle, const Receiver& receiver) {
    const Vector offset = rectangle.center - receiver.point;
    return dot(offset, offset) >
           2 * (dot(rectangle.u, rectangle.u) + dot(rectangle.v, rectangle.v));
  }

  [[gnu::always_inline]] RectangleWarp(const Rectangle& rectangle, const Receiver& receiver)
      : middle_(rectangle.center - receiver.point), u_(rectangle.u), v_(rectangle.v) {
    // A corner below the horizon keeps a little weight, since points beside it may be above.
    const double least =
        0.1 * (std::abs(dot(receiver.normal, u_)) + std::abs(dot(receiver.normal, v_))) +
        0x1p-20 * magnitude(middle_);
    const auto light_from = [&](Vector corner) __attribute__((always_inline)) {
      const double nearness = dot(middle_, middle_) / dot(corner, corner);
      return std::max(dot(receiver.normal, corner), double{least}) * nearness * nearness;
    };
    low_ = {light_from(middle_ - u_ - v_), light_from(middle_ + u_ - v_)};
    high_ = {light_from(middle_ - u_ + v_), light_from(middle_ + u_ + v_)};
  }

  /// Returns a place on the rectangle, from 0 to 1 along each side.
  [[gnu::always_inline]] Uv place(Uv u) const {
    const double v = Ramp{low_.from + low_.to, high_.from + high_.to}.place(u.v);
    return {row_at(v).place(u.u), v};
  }

  /// Returns the way to a place from the receiver.
  [[gnu::always_inline]] Vector offset_to(Uv place) const {
    return middle_ + (2 * place.u - 1) * u_ + (2 * place.v - 1) * v_;
  }

  Uv place_of(Vector offset) const {
    return {0.5 + 0.5 * dot(offset - middle_, u_) / dot(u_, u_),
            0.5 + 0.5 * dot(offset - middle_, v_) / dot(v_, v_)};
  }

  /// Returns the density by solid angle.
  [[gnu::always_inline]] double pdf(Uv place) const {
    const double squared = dot(offset_to(place), offset_to(place));
    return row_at(place.v).at(place.u) * squared * std::sqrt(squared) /
           ((low_.from + low_.to + high_.from + high_.to) * std::abs(dot(cross(u_, v_), middle_)));
  }

 private:
  /// A density that is linear from 0 to 1.
  struct Ramp {
    double from;
    double to;

    [[gnu::always_inline]] double at(double x) const { return from + x * (to - from); }
    [[gnu::always_inline]] double place(double u) const {
      return u * (from + to) / (from + std::sqrt(Ramp{from * from, to * to}.at(u)));
    }
  };

  [[gnu::always_inline]] Ramp row_at(double v) const {
    return {Ramp{low_.from, high_.from}.at(v), Ramp{low_.to, high_.to}.at(v)};
  }

  Vector middle_;
  Vector u_;
  Vector v_;
  Ramp low_{};
  Ramp high_{};
};

}  // namespace nr
