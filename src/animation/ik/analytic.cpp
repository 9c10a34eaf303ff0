#include "animation/ik/analytic.h"

#include "math/angle.h"
#include "math/quaternion.h"

namespace nr::ik {
namespace {

/// Returns the radians between two vectors about a unit axis, or none if either lies along it.
std::optional<double> angle_about(Vector axis, Vector from, Vector to) {
  const double sine = dot(axis, cross(from, to));
  const double cosine = dot(across(from, axis), to);
  const bool is_defined = std::hypot(sine, cosine) > kNoLength * length(from) * length(to);
  return is_defined ? std::optional(std::atan2(sine, cosine)) : std::nullopt;
}

/// Returns the turn of a link that best takes one vector of the rig's frame to another.
std::optional<double> turn_of(const Link& link, const LinkFrame& frame, Vector from, Vector to) {
  return link.slides ? std::nullopt
                     : angle_about(link.axis, frame.to_local(from), frame.to_local(to));
}

/// Returns the same turn the short way round, or the long way if only that is within the limits.
double wound_into_limits(const Link& link, double angle) {
  const double nearest = std::remainder(angle, 2 * kPi);
  const double other = nearest - std::copysign(2 * kPi, nearest);
  return link.clamped(nearest) != nearest && link.clamped(other) == other ? other : nearest;
}

using BallAngles = std::array<double, 3>;

/// Returns the two sets of angles about any three axes that make up `turn` (Davenport 1973). Only
/// the middle angle can change the angle between the outer axes, which fixes it. The first set does
/// not pass through a gimbal lock.
std::vector<BallAngles> davenport_angles(const std::array<Vector, 3>& axes,
                                         const Quaternion& turn) {
  const double of_cosine = dot(axes[0], across(axes[2], axes[1]));
  const double of_sine = dot(axes[0], cross(axes[1], axes[2]));
  const double amplitude = std::hypot(of_cosine, of_sine);
  if (!(amplitude > kNoLength)) {
    return {};
  }
  const double wanted = dot(axes[0], turn * axes[2] - axes[2]) + of_cosine;
  const double phase = std::atan2(of_sine, of_cosine);
  const double spread =
      (phase > kNoLength ? -1 : 1) * std::acos(std::clamp(wanted / amplitude, -1.0, 1.0));
  const auto with_middle = [&](double middle) -> BallAngles {
    const Quaternion second = from_rotation_vector(middle * axes[1]);
    const double first = angle_about(axes[0], second * axes[2], turn * axes[2]).value_or(0);
    const Quaternion third = inverse(from_rotation_vector(first * axes[0]) * second) * turn;
    return {first, middle, dot(rotation_vector(third), axes[2])};
  };
  return {with_middle(phase + spread), with_middle(phase - spread)};
}

/// Two bones meet at a pivot, and are given in the rig's frame. At a chain's end, one is zero.
struct Bones {
  Vector in;
  Vector out;
};

Bones bones_at(const Chain& chain, std::size_t depth, const Frames& frames) {
  const Point pivot = pivot_at(chain, depth, frames);
  Bones bones;
  for (std::size_t other = depth; other-- > 0 && length(bones.in) < kNoLength;) {
    bones.in = pivot - pivot_at(chain, other, frames);
  }
  for (std::size_t other = depth; other++ < chain.path.size() && length(bones.out) < kNoLength;) {
    bones.out = pivot_at(chain, other, frames) - pivot;
  }
  return bones;
}

/// Returns a nudge in the direction that the joint leans already, unless a limit is in the way.
double nudge_of(const Link& link, double bend, double most) {
  const bool has_room_above = link.high >= std::min(most, -link.low);
  const bool has_room_below = -link.low >= std::min(most, link.high);
  return link.clamped(has_room_above && (bend > -kNoLength || !has_room_below) ? most : -most);
}

/// Returns whether a ball joint of the chain carries further links, and so is no wrist.
bool has_shoulder(const Rig& rig, const Chain& chain, const Frames& frames) {
  for (std::size_t depth = 0; depth + 1 < chain.path.size(); ++depth) {
    if (ends_ball_joint(rig, chain, depth, frames)) {
      return true;
    }
  }
  return false;
}

/// A limb's bone runs between two pivots, and the depths from `first` up to `end` are at the first.
struct LimbBone {
  std::size_t first;
  std::size_t end;

  Vector in(const Chain& chain, const Frames& frames) const {
    return pivot_at(chain, end, frames) - pivot_at(chain, first, frames);
  }
};

/// Returns the limb's bones, or none unless each has two turns that swing it and not only twist it.
std::vector<LimbBone> free_bones(const Chain& chain, std::size_t root, const Frames& frames) {
  std::vector<LimbBone> bones;
  for (LimbBone bone{0, 1}; bone.end <= chain.path.size(); ++bone.end) {
    const Vector along = bone.in(chain, frames);
    if (length(along) > kNoLength) {
      const auto links = std::span(chain.path).subspan(bone.first, bone.end - bone.first);
      const auto swings = [&](std::size_t i) { return length(frames[i].spin * along) > kNoLength; };
      if (bone.end > root) {
        if (std::ranges::count_if(links, swings) < 2) {
          return {};
        }
        bones.push_back(bone);
      }
      bone.first = bone.end;
    }
  }
  return bones;
}

/// Points a bone by cyclic coordinate descent. One sweep is exact for axes at right angles.
void point_bone(const Rig& rig, const Chain& chain, const LimbBone& bone, Vector wanted,
                Values& values) {
  constexpr int kSweeps = 2;
  Frames frames;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t depth = bone.first; depth < bone.end; ++depth) {
      forward_kinematics(rig, values, frames);
      const std::size_t i = chain.path[depth];
      const double turn =
          turn_of(rig.links[i], frames[i], bone.in(chain, frames), wanted).value_or(0);
      values[i] = rig.links[i].clamped(values[i] + turn);
    }
  }
}

}  // namespace

Vector swing_between(Vector from, Vector to) {
  const Vector normal = cross(from, to);
  const double sine = length(normal);
  return sine > 1e-12 ? (std::atan2(sine, dot(from, to)) / sine) * normal : Vector{};
}

void turn_ball_joint(const Rig& rig, const Chain& chain, std::size_t depth, const Quaternion& turn,
                     Values& values, BallChoice choice) {
  constexpr double kWeightOfLimits = 1e3;
  const Frames frames = frames_of(rig, values);
  const std::span<const std::size_t> links = std::span(chain.path).subspan(depth - 2, 3);
  std::array<Vector, 3> axes;
  // The axes come from the spins, since a mirror reverses those but not the links' own axes.
  std::ranges::transform(links, axes.begin(), [&](std::size_t index) {
    const auto& [x, y, z] = frames[index].spin.rows;
    return unit(Vector{z.y - y.z, x.z - z.x, y.x - x.y});
  });

  const Values before = values;
  double least_cost = kInfinity;
  for (const BallAngles& angles : davenport_angles(axes, turn)) {
    Values turned = before;
    double cost = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Link& link = rig.links[links[i]];
      const double wanted = wound_into_limits(link, before[links[i]] + angles[i]);
      turned[links[i]] = link.clamped(wanted);
      cost += (choice == BallChoice::kLeastAngles ? std::abs(wanted) : 0) +
              kWeightOfLimits * std::abs(wanted - turned[links[i]]);
    }
    if (cost < least_cost) {
      least_cost = cost;
      values = std::move(turned);
    }
  }
}

Values nudges(const Rig& rig, double most) {
  constexpr double kStraightSine = 0.05;
  Values values(rig.links.size());
  const Frames written = frames_of(rig, values);
  for (const Chain& chain : rig.chains) {
    // Only the first turn that can bend a joint does, so that a flat figure stays flat.
    Point last_nudged = written.front().pivot();
    for (std::size_t depth = 1; depth < chain.path.size(); ++depth) {
      const Link& link = rig.links[chain.path[depth]];
      const LinkFrame& frame = written[chain.path[depth]];
      const auto [in, out] = bones_at(chain, depth, written);
      const std::optional<double> bend = turn_of(link, frame, in, out);
      const double sine = length(cross(unit(frame.to_local(in)), unit(frame.to_local(out))));
      if (bend && link.low < link.high && sine < kStraightSine &&
          length(frame.pivot() - last_nudged) > kNoLength) {
        values[chain.path[depth]] = nudge_of(link, *bend, most);
        last_nudged = frame.pivot();
      }
    }
  }
  return values;
}

void mirror_bends(const Rig& rig, const Chain& chain, std::size_t root, Values& values) {
  const Frames frames = frames_of(rig, values);
  for (std::size_t depth = root + 1; depth < chain.path.size(); ++depth) {
    const std::size_t i = chain.path[depth];
    const auto [in, out] = bones_at(chain, depth, frames);
    const double bend = turn_of(rig.links[i], frames[i], in, out).value_or(0);
    values[i] = rig.links[i].clamped(values[i] - 2 * bend);
  }
}

void face_targets(const Rig& rig, Values& values) {
  const Frames frames = frames_of(rig, values);
  for (const Chain& chain : rig.chains) {
    const std::size_t own = first_own_depth(rig, chain);
    const std::size_t root = limb_root(chain, own, frames);
    const Point effector = effector_of(chain, frames);
    if (root >= own + 2 && root + 1 < chain.path.size() &&
        ends_ball_joint(rig, chain, root, frames)) {
      // A shoulder leaves at most 0.3 radians, so that the rest seldom crosses a gimbal lock.
      const Point pivot = pivot_at(chain, root, frames);
      const Vector swing = swing_between(effector - pivot, chain.target - pivot);
      const double share = 1 - std::exp(-2 * dot(swing, swing));
      turn_ball_joint(rig, chain, root, from_rotation_vector(share * swing), values);
    } else if (rig.chains.size() == 1 && !has_shoulder(rig, chain, frames)) {
      // A base leaves the angle's sine. That is the whole of a small angle, which all joints then
      // share, and it has no jump where the target passes behind the base.
      const Link& base = rig.links.front();
      const Point pivot = frames.front().pivot();
      const double angle = wound_into_limits(
          base, turn_of(base, frames.front(), effector - pivot, chain.target - pivot).value_or(0));
      values.front() = base.clamped(values.front() + angle - std::sin(angle));
    }
  }
}

void swivel_limb(const Rig& rig, const Chain& chain, std::size_t root, const Quaternion& turn,
                 Values& values) {
  const Frames before = frames_of(rig, values);
  if (ends_ball_joint(rig, chain, root, before)) {
    turn_ball_joint(rig, chain, root, turn, values);
    return;
  }
  for (const LimbBone& bone : free_bones(chain, root, before)) {
    point_bone(rig, chain, bone, turn * bone.in(chain, before), values);
  }
}

}  // namespace nr::ik
