// Times nestray's inverse kinematics against Orocos KDL's, by the protocol of TRAC-IK (Beeson and
// Ames 2015): the full pose to 1e-5, within the limits, from midway between them, in 5 ms at most.
//
// usage: nestray_reach_bench ROUNDS < NUMBERS
//
// NUMBERS are the height of the base and the count of joints; then for each joint its limits, the
// x, y and z of its link and the link's roll; then for each target x y z qx qy qz qw. Angles are
// radians. For each round and engine it prints a line of tab-separated fields: the engine, the
// count solved, and the mean and the longest time in milliseconds of this thread's CPU.
#include <cstdio>
#include <ctime>
#include <iostream>
#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_nr_jl.hpp>
#include <kdl/chainiksolvervel_pinv.hpp>
#include <stdexcept>
#include <string>

#include "animation/ik/ik.h"
#include "math/angle.h"

namespace nr::bench {
namespace {

constexpr double kTolerance = 1e-5;
constexpr double kMostMilliseconds = 5;

double cpu_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

/// The same arm, as each engine takes it.
struct Arm {
  std::vector<Dof> dofs;
  Affine last_from_flange;
  KDL::Chain chain;
  KDL::JntArray low;
  KDL::JntArray high;
  KDL::JntArray middle;
};

struct Target {
  Point place;
  Quaternion turn;

  KDL::Frame frame() const {
    return {KDL::Rotation::Quaternion(turn.x, turn.y, turn.z, turn.w), {place.x, place.y, place.z}};
  }
};

Arm read_arm(std::istream& in) {
  double height = 0;
  unsigned count = 0;
  in >> height >> count;
  Arm arm;
  arm.low = arm.high = arm.middle = KDL::JntArray(count);
  arm.last_from_flange = translation({0, 0, height});
  arm.chain.addSegment(KDL::Segment(KDL::Joint(), KDL::Frame(KDL::Vector(0, 0, height))));
  for (unsigned i = 0; i < count; ++i) {
    Vector link;
    double roll = 0;
    in >> arm.low(i) >> arm.high(i) >> link.x >> link.y >> link.z >> roll;
    arm.middle(i) = (arm.low(i) + arm.high(i)) / 2;
    arm.dofs.push_back({.parent = static_cast<int>(i) - 1,
                        .parent_from_rest = arm.last_from_flange,
                        .written = degrees(arm.middle(i)),
                        .low = degrees(arm.low(i)),
                        .high = degrees(arm.high(i))});
    arm.last_from_flange = translation(link) * rotation({1, 0, 0}, degrees(roll));
    const KDL::Frame tip(KDL::Rotation::RotX(roll), {link.x, link.y, link.z});
    arm.chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::RotZ), tip));
  }
  if (!in || count == 0) {
    throw std::runtime_error("the arm's numbers are cut short\n");
  }
  return arm;
}

std::vector<Target> read_targets(std::istream& in) {
  std::vector<Target> targets;
  Point p;
  Quaternion q;
  while (in >> p.x >> p.y >> p.z >> q.x >> q.y >> q.z >> q.w) {
    targets.push_back({p, q});
  }
  if (targets.empty() || !in.eof()) {
    throw std::runtime_error("each target should be seven numbers\n");
  }
  return targets;
}

/// By KDL's forward kinematics, for both engines. As in KDL, each coordinate is held to the bound.
bool is_answer(const Arm& arm, const KDL::JntArray& angles, const Target& target) {
  constexpr double kRounding = 1e-12;
  for (unsigned i = 0; i < angles.rows(); ++i) {
    if (!(angles(i) >= arm.low(i) - kRounding && angles(i) <= arm.high(i) + kRounding)) {
      return false;
    }
  }
  KDL::Frame reached;
  KDL::ChainFkSolverPos_recursive(arm.chain).JntToCart(angles, reached);
  return KDL::Equal(KDL::diff(reached, target.frame()), KDL::Twist::Zero(), kTolerance);
}

KDL::JntArray nestray_answer(const Arm& arm, const Target& target) {
  const IkGoal goal{.dof = static_cast<int>(arm.dofs.size()) - 1,
                    .dof_from_effector = arm.last_from_flange,
                    .target = target.place,
                    .orientation = target.turn,
                    .pole = {}};
  const IkPose pose = solve_ik(arm.dofs, {&goal, 1});
  KDL::JntArray angles = arm.middle;
  for (unsigned i = 0; i < angles.rows(); ++i) {
    angles(i) = radians(pose.values[i]);
  }
  return angles;
}

class KdlSolver {
 public:
  explicit KdlSolver(const Arm& arm)
      : arm_(arm),
        forward_(arm.chain),
        velocity_(arm.chain),
        position_(arm.chain, arm.low, arm.high, forward_, velocity_, kStepsAtOnce, kTolerance) {}

  /// KDL has no deadline, so it is called again from where it stopped until the time is up.
  KDL::JntArray answer(const Target& target) {
    const double deadline = cpu_milliseconds() + kMostMilliseconds;
    const KDL::Frame frame = target.frame();
    KDL::JntArray from = arm_.middle;
    KDL::JntArray to = from;
    while (position_.CartToJnt(from, frame, to) < 0 && cpu_milliseconds() < deadline) {
      from = to;
    }
    return to;
  }

 private:
  /// Enough that reading the clock costs KDL next to nothing.
  static constexpr unsigned kStepsAtOnce = 10;

  const Arm& arm_;
  KDL::ChainFkSolverPos_recursive forward_;
  KDL::ChainIkSolverVel_pinv velocity_;
  KDL::ChainIkSolverPos_NR_JL position_;
};

class Tally {
 public:
  template <class Solve>
  void time(const Arm& arm, const Target& target, Solve solve) {
    const double start = cpu_milliseconds();
    const KDL::JntArray angles = solve();
    const double taken = cpu_milliseconds() - start;
    solved_ += taken <= kMostMilliseconds && is_answer(arm, angles, target) ? 1 : 0;
    total_ += taken;
    longest_ = std::max(longest_, taken);
    ++count_;
  }

  void print(const char* engine) const {
    std::printf("%s\t%d\t%.6f\t%.6f\n", engine, solved_, total_ / count_, longest_);
  }

 private:
  int count_ = 0;
  int solved_ = 0;
  double total_ = 0;
  double longest_ = 0;
};

void race(const Arm& arm, const std::vector<Target>& targets) {
  KdlSolver kdl(arm);
  Tally ours;
  Tally theirs;
  for (const Target& target : targets) {
    ours.time(arm, target, [&] { return nestray_answer(arm, target); });
    theirs.time(arm, target, [&] { return kdl.answer(target); });
  }
  ours.print("nestray");
  theirs.print("KDL");
}

}  // namespace
}  // namespace nr::bench

int main(int count, char** words) {
  try {
    const int rounds = count > 1 ? std::stoi(words[1]) : 1;
    const nr::bench::Arm arm = nr::bench::read_arm(std::cin);
    const std::vector<nr::bench::Target> targets = nr::bench::read_targets(std::cin);
    for (int round = 0; round < rounds; ++round) {
      nr::bench::race(arm, targets);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}
