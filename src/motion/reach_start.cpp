#include "motion/reach_start.h"

#include "math/angle.h"
#include "math/hash.h"
#include "motion/reach_chain.h"

namespace nr::ik {
namespace {

/// The bones that meet at a pivot, in its link's frame. At an end of the chain, one is zero.
struct Bones {
  Vector in;
  Vector out;
};

Vector in_frame_of(const Placed& link, Vector v) {
  return inverse(link.rig_from_link).value_or(Affine{}) * v;
}

Bones bones_at(const Goal& goal, std::size_t step, const Posture& posture) {
  const Placed& link = posture[goal.path[step]];
  Bones bones;
  for (std::size_t other = step; other-- > 0 && length(bones.in) < kNoLength;) {
    bones.in = link.pivot() - corner_of(goal, other, posture);
  }
  for (std::size_t other = step; other++ < goal.path.size() && length(bones.out) < kNoLength;) {
    bones.out = corner_of(goal, other, posture) - link.pivot();
  }
  return {in_frame_of(link, bones.in), in_frame_of(link, bones.out)};
}

/// Radians about a unit axis. None if either vector lies along it.
std::optional<double> angle_about(Vector axis, Vector from, Vector to) {
  const double sine = dot(axis, cross(from, to));
  const double cosine = dot(across(from, axis), to);
  if (!(std::hypot(sine, cosine) > kNoLength * length(from) * length(to))) {
    return std::nullopt;
  }
  return std::atan2(sine, cosine);
}

/// The way that it leans already, unless a limit is in the way.
double nudge_of(const Link& link, double bend, double most) {
  const bool has_room_above = link.high >= std::min(most, -link.low);
  const bool has_room_below = -link.low >= std::min(most, link.high);
  const bool goes_up = has_room_above && (bend > -kNoLength || !has_room_below);
  return std::clamp(goes_up ? most : -most, link.low, link.high);
}

void nudge_chain(const Rig& rig, const Goal& goal, const Posture& written, double most,
                 Values& values) {
  constexpr double kStraightSine = 0.05;
  // Only the first turn that can bend a joint does, so that a flat figure stays flat.
  Point last_nudged = written[goal.path.front()].pivot();
  for (std::size_t step = 1; step < goal.path.size(); ++step) {
    const std::size_t index = goal.path[step];
    const Link& link = rig.links[index];
    const Bones bones = bones_at(goal, step, written);
    const std::optional<double> bend = angle_about(link.axis, bones.in, bones.out);
    const bool can_bend = bend && !link.slides && link.low < link.high;
    if (can_bend && length(cross(unit(bones.in), unit(bones.out))) < kStraightSine &&
        length(written[index].pivot() - last_nudged) > kNoLength) {
      values[index] = nudge_of(link, *bend, most);
      last_nudged = written[index].pivot();
    }
  }
}

/// A ball joint that carries further links, and so is no wrist.
bool has_shoulder(const Rig& rig, const Goal& goal, const Posture& posture) {
  for (std::size_t step = 0; step + 1 < goal.path.size(); ++step) {
    if (ends_ball_joint(rig, goal, step, posture)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Values nudges(const Rig& rig, double most) {
  Values values(rig.links.size());
  Posture written;
  place_links(rig, values, written);
  for (const Goal& goal : rig.goals) {
    nudge_chain(rig, goal, written, most, values);
  }
  return values;
}

void mirror_bends(const Rig& rig, const Goal& goal, std::size_t root, Values& values) {
  Posture posture;
  place_links(rig, values, posture);
  for (std::size_t step = root + 1; step < goal.path.size(); ++step) {
    const std::size_t index = goal.path[step];
    const Link& link = rig.links[index];
    const Bones bones = bones_at(goal, step, posture);
    const double bend = link.slides ? 0 : angle_about(link.axis, bones.in, bones.out).value_or(0);
    values[index] = std::clamp(values[index] - 2 * bend, link.low, link.high);
  }
}

// What is left to turn is the angle's sine. That is the whole of a small angle, which all joints
// then share, and it has no jump where the target passes behind the base.
void face_target(const Rig& rig, Values& values) {
  const Goal& goal = rig.goals.front();
  const Link& base = rig.links.front();
  Posture posture;
  place_links(rig, values, posture);
  if (rig.goals.size() > 1 || base.slides || has_shoulder(rig, goal, posture)) {
    return;
  }
  const Placed& placed = posture.front();
  const Vector to_effector = in_frame_of(placed, effector_of(goal, posture) - placed.pivot());
  const Vector to_target = in_frame_of(placed, goal.target - placed.pivot());
  double angle = angle_about(base.axis, to_effector, to_target).value_or(0);
  const double other_way = angle - std::copysign(2 * kPi, angle);
  if ((angle < base.low || angle > base.high) && other_way >= base.low && other_way <= base.high) {
    angle = other_way;
  }
  values.front() = std::clamp(angle - std::sin(angle), base.low, base.high);
}

// Within the limits and one turn (Beeson and Ames 2015). Starts come in mirrored pairs, so that
// each joint is tried both ways.
Values seeded_pose(const Rig& rig, int start) {
  const std::uint64_t pair = hash_in(0, static_cast<std::uint64_t>((start + 1) / 2));
  Values values;
  for (const Link& link : rig.links) {
    const double width = link.slides ? 2 : 2 * kPi;
    const double low = std::max(link.low, std::min(-width / 2, link.high - width));
    const double high = std::min(link.high, low + width);
    const double share = unit_interval(hash_in(pair, values.size()));
    values.push_back(std::min(low + (start % 2 == 0 ? share : 1 - share) * (high - low), high));
  }
  return values;
}

}  // namespace nr::ik
