#include "animation/ik/pole.h"

namespace nr::ik {
namespace {

/// A limb should bend by this share of the height that two equal bones would have over its chord.
/// Their own bend is 0.5 of it, and an arc's is 0.58.
constexpr double kLeastBendOfHeight = 0.35;
/// A limb should also bend by this share of its length, so that a straight hinge faces the pole.
constexpr double kLeastBendOfLength = 0.02;
/// The swivel counts for little, or a flat chain would straighten to suit a pole off its plane.
constexpr double kSwivelShare = 0.3;

/// A bend is given in polar coordinates about the chord, with the pole at the angle 0.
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

std::optional<Limb> Limb::of(const Rig& rig, const Chain& chain, const Frames& written) {
  // Where a chain's own part cannot bend, as with a finger of one bone, the limb is all of it.
  for (const std::size_t start : {first_own_depth(rig, chain), std::size_t{0}}) {
    const std::size_t first = limb_root(chain, start, written);
    if (first + 1 < chain.path.size()) {
      const Point knee = pivot_at(chain, first + 1, written);
      if (length(effector_of(chain, written) - knee) > kNoLength || first + 2 < chain.path.size()) {
        return Limb(chain, first, written);
      }
    }
  }
  return std::nullopt;
}

Limb::Limb(const Chain& chain, std::size_t root, const Frames& written)
    : chain_(&chain), root_(root), masses_(chain.path.size() + 1) {
  for (std::size_t depth = root_; depth < chain_->path.size(); ++depth) {
    const double bone =
        length(pivot_at(*chain_, depth + 1, written) - pivot_at(*chain_, depth, written));
    masses_[depth] += bone / 2;
    masses_[depth + 1] += bone / 2;
    length_ += bone;
  }
  for (double& mass : masses_) {
    mass /= length_;
  }
  masses_[root_] -= 1;
}

double Limb::aim(const Frames& frames, double share) {
  const Point root = pivot_at(*chain_, root_, frames);
  const Vector chord = effector_of(*chain_, frames) - root;
  const double moved = length(chord - chord_);
  chord_ = chord;

  const double span = length(chord);
  const Vector to_pole = chain_->pole.value_or(root) - root;
  const Vector off_line = span > kNoLength ? across(to_pole, chord / span) : Vector{};
  const bool has_side = length(off_line) > kNoLength * length(to_pole);
  toward_ = has_side ? unit(off_line) : Vector{};
  aside_ = has_side ? cross(chord / span, toward_) : Vector{};
  if (share < 1) {
    const Bend bend = bend_of(centre(frames), toward_, aside_);
    const double left = (1 - share) * std::atan2(bend.sine, bend.cosine);
    toward_ = std::cos(left) * toward_ + std::sin(left) * aside_;
    aside_ = has_side ? cross(chord / span, toward_) : Vector{};
  }

  const double height = std::sqrt(std::max(length_ * length_ - span * span, 0.0)) / 2;
  least_bend_ = std::hypot(kLeastBendOfHeight * height, kLeastBendOfLength * length_);
  return moved;
}

Vector Limb::centre(const Frames& frames) const {
  Vector sum;
  for (std::size_t depth = root_; depth < masses_.size(); ++depth) {
    sum = sum + masses_[depth] * as_vector(pivot_at(*chain_, depth, frames));
  }
  return sum;
}

void Limb::find_velocities(const Frames& frames, std::vector<Vector>& velocities) const {
  double mass = masses_.back();
  Vector sum = mass * as_vector(effector_of(*chain_, frames));
  for (std::size_t depth = chain_->path.size(); depth-- > 0;) {
    const LinkFrame& link = frames[chain_->path[depth]];
    mass += masses_[depth];
    sum = sum + masses_[depth] * as_vector(link.pivot());
    velocities[depth] = link.spin * (sum - mass * as_vector(link.pivot())) + mass * link.drift;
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

Affine Limb::jacobian(Vector centre) const {
  const Bend bend = bend_of(centre, toward_, aside_);
  const Vector of_sine = 2 * bend.size > least_bend_ ? (bend.cosine / bend.size) * bend.around
                                                     : (2 / least_bend_) * aside_;
  return {{kSwivelShare * of_sine, (-2 * shortfall(centre) / least_bend_) * toward_, {}}, {}};
}

Vector Limb::curvature(Vector centre, Vector force, Vector velocity) const {
  Vector sum;
  if (shortfall(centre) > 0) {
    sum = (2 * force.y * dot(toward_, velocity) / (least_bend_ * least_bend_)) * toward_;
  }
  const Bend bend = bend_of(centre, toward_, aside_);
  if (2 * bend.size > least_bend_) {
    const double out = dot(bend.outward, velocity);
    const double around = dot(bend.around, velocity);
    const Vector of_sine = (bend.sine * around + bend.cosine * out) * bend.around +
                           (bend.cosine * around) * bend.outward;
    sum = sum - (kSwivelShare * force.x / (bend.size * bend.size)) * of_sine;
  }
  return sum;
}

Vector Limb::swivel_to_pole(const Frames& frames) const {
  const Bend bend = bend_of(centre(frames), toward_, aside_);
  const double angle = bend.size > kNoLength ? std::atan2(bend.sine, bend.cosine) : 0;
  return angle * cross(aside_, toward_);
}

}  // namespace nr::ik
