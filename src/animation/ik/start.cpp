#include "animation/ik/start.h"

#include "animation/ik/ball.h"
#include "animation/ik/chain.h"
#include "math/angle.h"
#include "math/hash.h"
#include "math/quaternion.h"

namespace nr::ik {
namespace {

/// The bones that meet at a pivot, in its link's frame. At an end of the chain, one is zero.
struct Bones {
  Vector in;
  Vector out;
};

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

// What is left to turn is the angle's sine. That is the whole of a small angle, which all joints
// then share, and it has no jump where the target passes behind the base.
void turn_base(const Link& base, const Goal& goal, const Posture& posture, double& value) {
  const Placed& placed = posture.front();
  const Vector to_effector = in_frame_of(placed, effector_of(goal, posture) - placed.pivot());
  const Vector to_target = in_frame_of(placed, goal.target - placed.pivot());
  const double angle =
      wound_into_limits(base, angle_about(base.axis, to_effector, to_target).value_or(0));
  value = std::clamp(value + angle - std::sin(angle), base.low, base.high);
}

// Likewise, but at most 0.3 radians are left, so that the rest seldom crosses a gimbal lock.
void turn_shoulder(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture,
                   Values& values) {
  const Point pivot = corner_of(goal, step, posture);
  const Vector swing = swing_between(effector_of(goal, posture) - pivot, goal.target - pivot);
  const double share = 1 - std::exp(-2 * dot(swing, swing));
  turn_ball_joint(rig, goal, step, posture, from_rotation_vector(share * swing), values);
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

void face_targets(const Rig& rig, Values& values) {
  Posture posture;
  place_links(rig, values, posture);
  find_velocities(rig, posture);
  for (const Goal& goal : rig.goals) {
    const std::size_t root = own_root_step(rig, goal, posture);
    const bool is_own_shoulder = root >= first_own_step(rig, goal) + 2 &&
                                 root + 1 < goal.path.size() &&
                                 ends_ball_joint(rig, goal, root, posture);
    if (is_own_shoulder) {
      turn_shoulder(rig, goal, root, posture, values);
    } else if (rig.goals.size() == 1 && !rig.links.front().slides &&
               !has_shoulder(rig, goal, posture)) {
      turn_base(rig.links.front(), goal, posture, values.front());
    }
  }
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
