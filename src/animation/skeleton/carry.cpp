#include "animation/skeleton/carry.h"

#include <cmath>

#include "math/angle.h"
#include "math/quaternion.h"

namespace nr {
namespace {

Quaternion turn_about_y(double angle) {
  return from_rotation_vector({0, angle, 0});
}

}  // namespace

BonePlace placed_in(const BonePlace& outer, const BonePlace& inner) {
  return {outer.translation + outer.rotation * inner.translation, outer.rotation * inner.rotation};
}

BonePlace operator*(const Carry& carry, const BonePlace& place) {
  const Quaternion turn = turn_about_y(carry.turn);
  return {turn * place.translation + carry.shift, turn * place.rotation};
}

Carry operator*(const Carry& a, const Carry& b) {
  return {a.turn + b.turn, turn_about_y(a.turn) * b.shift + a.shift};
}

// The shifts are equal chords of one circle, and so their sum is a chord of it too.
Carry repeated(const Carry& step, double times) {
  const double half = std::remainder(step.turn, 2 * kPi) / 2;
  const double chords = half == 0 ? times : std::sin(times * half) / std::sin(half);
  return {2 * half * times, chords * (turn_about_y((times - 1) * half) * step.shift)};
}

Carry carry_onto(Vector from, Vector to, double turn) {
  return {turn, across(to - turn_about_y(turn) * from, {0, 1, 0})};
}

double heading_change(const Quaternion& from, const Quaternion& to) {
  const Quaternion change = to * inverse(from);
  // Where one rotation is the other upside down, all turns are as good, and only rounding would
  // choose.
  if (std::hypot(change.y, change.w) < 1e-9) {
    return 0;
  }
  return std::remainder(2 * std::atan2(change.y, change.w), 2 * kPi);
}

}  // namespace nr
