#include "animation/ik/ball.h"

#include "animation/ik/chain.h"
#include "math/angle.h"
#include "math/quaternion.h"

namespace nr::ik {
namespace {

using BallAxes = std::array<Vector, 3>;
using BallAngles = std::array<double, 3>;

/// In the rig's frame. Unlike the link's own axis, it is reversed by a mirror.
Vector axis_of_spin(const Affine& spin) {
  const auto& [x, y, z] = spin.rows;
  return unit(Vector{z.y - y.z, x.z - z.x, y.x - x.y});
}

/// The outer two angles, given the middle one.
BallAngles completed(const BallAxes& axes, const Quaternion& turn, double middle) {
  const Quaternion second = from_rotation_vector(middle * axes[1]);
  const double first = angle_about(axes[0], second * axes[2], turn * axes[2]).value_or(0);
  const Quaternion third = inverse(from_rotation_vector(first * axes[0]) * second) * turn;
  return {first, middle, dot(rotation_vector(third), axes[2])};
}

/// The two sets of angles about any three axes that make up `turn` (Davenport 1973). Only the
/// middle one can change the angle between the outer axes, which fixes it. The first set does not
/// pass through a gimbal lock.
std::vector<BallAngles> angles_of_turn(const BallAxes& axes, const Quaternion& turn) {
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
  return {completed(axes, turn, phase + spread), completed(axes, turn, phase - spread)};
}

}  // namespace

void turn_ball_joint(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture,
                     const Quaternion& turn, Values& values, BallChoice choice) {
  constexpr double kWeightOfLimits = 1e3;
  const std::span<const std::size_t> links = std::span(goal.path).subspan(step - 2, 3);
  BallAxes axes;
  std::transform(links.begin(), links.end(), axes.begin(),
                 [&](std::size_t index) { return axis_of_spin(posture[index].spin); });

  const Values before = values;
  double least_fault = kInfinity;
  for (const BallAngles& angles : angles_of_turn(axes, turn)) {
    Values turned = before;
    double fault = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Link& link = rig.links[links[i]];
      const double wanted = wound_into_limits(link, before[links[i]] + angles[i]);
      turned[links[i]] = std::clamp(wanted, link.low, link.high);
      fault += (choice == BallChoice::kLeastAngles ? std::abs(wanted) : 0) +
               kWeightOfLimits * std::abs(wanted - turned[links[i]]);
    }
    if (fault < least_fault) {
      least_fault = fault;
      values = std::move(turned);
    }
  }
}

}  // namespace nr::ik
