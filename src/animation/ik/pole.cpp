#include "animation/ik/pole.h"

#include "animation/ik/chain.h"

namespace nr::ik {
namespace {

/// Of the height of two equal bones over the same chord. Their own bend is 0.5, and an arc's 0.58.
constexpr double kLeastBendOfHeight = 0.35;
/// Of the limb's length. It keeps a straight limb's hinge facing the pole.
constexpr double kLeastBendOfLength = 0.02;
/// Small, or a flat chain would sooner have no bend than one that misses a pole off its plane.
constexpr double kSwivelShare = 0.3;

/// The bend in polar coordinates about the chord.
struct Bend {
  double size;
  double cosine;
  double sine;
  Vector outward;
  Vector around;
};

Bend bend_of(Vector centre, Vector toward, Vector aside) {
  const double size = length(Vector{dot(centre, toward), dot(centre, aside), 0});
  const double cosine = size > 0 ? dot(centre, toward) / size : 1;
  const double sine = size > 0 ? dot(centre, aside) / size : 0;
  return {size, cosine, sine, cosine * toward + sine * aside, cosine * aside - sine * toward};
}

}  // namespace

std::optional<Limb> Limb::of(const Rig& rig, const Goal& goal, const Posture& written) {
  // Where its own part cannot bend, as with a finger of one bone, the pole takes the whole chain.
  for (const std::size_t start : {first_own_step(rig, goal), std::size_t{0}}) {
    const std::size_t first = last_still_step(goal, start, written);
    if (first + 1 < goal.path.size()) {
      Limb limb(goal, first);
      const Point knee = corner_of(goal, first + 1, written);
      if (length(effector_of(goal, written) - knee) > kNoLength || first + 2 < goal.path.size()) {
        limb.weigh_corners(written);
        return limb;
      }
    }
  }
  return std::nullopt;
}

void Limb::weigh_corners(const Posture& written) {
  shares_.assign(goal_->path.size() + 1, 0);
  for (std::size_t step = first_; step < goal_->path.size(); ++step) {
    const double bone =
        length(corner_of(*goal_, step + 1, written) - corner_of(*goal_, step, written));
    shares_[step] += bone / 2;
    shares_[step + 1] += bone / 2;
    length_ += bone;
  }
  for (double& share : shares_) {
    share /= length_;
  }
  shares_[first_] -= 1;
}

double Limb::aim(const Posture& posture, double share) {
  const Point root = corner_of(*goal_, first_, posture);
  const Vector chord = effector_of(*goal_, posture) - root;
  const double moved = length(chord - chord_);
  chord_ = chord;

  const double span = length(chord);
  const Vector to_pole = goal_->pole.value_or(root) - root;
  const Vector off_line = span > kNoLength ? across(to_pole, chord / span) : Vector{};
  const bool has_side = length(off_line) > kNoLength * length(to_pole);
  toward_ = has_side ? unit(off_line) : Vector{};
  aside_ = has_side ? cross(chord / span, toward_) : Vector{};
  if (share < 1) {
    const Bend bend = bend_of(centre(posture), toward_, aside_);
    const double left = (1 - share) * std::atan2(bend.sine, bend.cosine);
    toward_ = std::cos(left) * toward_ + std::sin(left) * aside_;
    aside_ = has_side ? cross(chord / span, toward_) : Vector{};
  }

  const double height = std::sqrt(std::max(length_ * length_ - span * span, 0.0)) / 2;
  least_bend_ = std::hypot(kLeastBendOfHeight * height, kLeastBendOfLength * length_);
  return moved;
}

Vector Limb::centre(const Posture& posture) const {
  Vector sum;
  for (std::size_t step = first_; step < shares_.size(); ++step) {
    sum = sum + shares_[step] * as_vector(corner_of(*goal_, step, posture));
  }
  return sum;
}

void Limb::find_motions(const Posture& posture, std::vector<Vector>& motions) const {
  double share = shares_.back();
  Vector sum = share * as_vector(effector_of(*goal_, posture));
  for (std::size_t step = goal_->path.size(); step-- > 0;) {
    const Placed& link = posture[goal_->path[step]];
    share += shares_[step];
    sum = sum + shares_[step] * as_vector(link.pivot());
    motions[step] = link.spin * (sum - share * as_vector(link.pivot())) + share * link.drift;
  }
}

double Limb::shortfall(Vector centre) const {
  return std::max(1 - dot(centre, toward_) / least_bend_, 0.0);
}

// The swivel's sine fades out with the bend, since a straight limb has none. The shortfall is
// squared so that it sets in smoothly.
Vector Limb::error(Vector centre) const {
  const Bend bend = bend_of(centre, toward_, aside_);
  const double fade = std::min(2 * bend.size / least_bend_, 1.0);
  return {kSwivelShare * fade * bend.sine, shortfall(centre) * shortfall(centre), 0};
}

Affine Limb::slope(Vector centre) const {
  const Bend bend = bend_of(centre, toward_, aside_);
  const Vector of_sine = 2 * bend.size > least_bend_ ? (bend.cosine / bend.size) * bend.around
                                                     : (2 / least_bend_) * aside_;
  return {{kSwivelShare * of_sine, (-2 * shortfall(centre) / least_bend_) * toward_, {}}, {}};
}

Vector Limb::curvature(Vector centre, Vector force, Vector motion) const {
  Vector sum;
  if (shortfall(centre) > 0) {
    sum = (2 * force.y * dot(toward_, motion) / (least_bend_ * least_bend_)) * toward_;
  }
  const Bend bend = bend_of(centre, toward_, aside_);
  if (2 * bend.size > least_bend_) {
    const double out = dot(bend.outward, motion);
    const double around = dot(bend.around, motion);
    const Vector of_sine = (bend.sine * around + bend.cosine * out) * bend.around +
                           (bend.cosine * around) * bend.outward;
    sum = sum - (kSwivelShare * force.x / (bend.size * bend.size)) * of_sine;
  }
  return sum;
}

Vector Limb::swivel_to_pole(const Posture& posture) const {
  const Bend bend = bend_of(centre(posture), toward_, aside_);
  const double angle = bend.size > kNoLength ? std::atan2(bend.sine, bend.cosine) : 0;
  return angle * cross(aside_, toward_);
}

bool Limb::bends_away(Vector centre) const {
  return dot(centre, toward_) < -kNoLength;
}

}  // namespace nr::ik
