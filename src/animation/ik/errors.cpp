#include "animation/ik/errors.h"

#include "math/quaternion.h"

namespace nr::ik {
namespace {

/// The rotation that keeps a frame's x axis and its xy plane (Gram and Schmidt). So a mirror counts
/// as a reversed z.
Affine without_scale(const Affine& frame) {
  const Vector x = unit(frame.column(0));
  const Vector y = unit(across(frame.column(1), x));
  return is_finite(y) ? from_columns(x, y, cross(x, y), {}) : Affine{};
}

/// The angular velocity of a frame's rotation `axes`, when the frame moves by `spin`.
Vector angular_velocity(const Affine& axes, const Affine& spin) {
  const Vector of_x = spin * axes.column(0);
  const Vector of_y = spin * axes.column(1);
  return axes *
         Vector{dot(axes.column(2), of_y), -dot(axes.column(2), of_x), dot(axes.column(1), of_x)};
}

void measure_orientation(Term& term, const Posture& posture) {
  const Affine axes = without_scale(rig_from_effector(*term.goal, posture));
  const Quaternion wanted = term.goal->orientation.value_or(Quaternion{});
  const Quaternion off = quaternion_of(axes) * inverse(wanted);
  term.error = std::copysign(2.0, off.w) * Vector{off.x, off.y, off.z};
  term.half_cosine = std::abs(off.w);
}

void differentiate_position(Term& term, const Posture& posture) {
  const Point effector = effector_of(*term.goal, posture);
  for (std::size_t step = 0; step < term.motions.size(); ++step) {
    term.motions[step] = posture[term.goal->path[step]].velocity(effector);
  }
}

void differentiate_orientation(Term& term, const Posture& posture) {
  const Affine axes = without_scale(rig_from_effector(*term.goal, posture));
  for (std::size_t step = 0; step < term.motions.size(); ++step) {
    term.motions[step] = angular_velocity(axes, posture[term.goal->path[step]].spin);
  }
  term.slope = crossing(-0.5 * term.error);
  term.slope.rows[0].x = term.slope.rows[1].y = term.slope.rows[2].z = term.half_cosine;
}

/// Its product with the motion of a later step is the second derivative of dot(force, error) by the
/// two links, since an earlier link carries a later one's motion round with it.
Vector curvature_at(const Term& term, std::size_t step, const Posture& posture, Vector centre) {
  const Vector pull = transposed_times(term.slope, term.force);
  const Vector motion = term.motions[step];
  if (term.demand == Demand::kOrientation) {
    return 0.5 * cross(pull, motion) - (dot(term.force, term.error) / 4) * motion;
  }
  const Vector carried = transposed_times(posture[term.goal->path[step]].spin, pull);
  return term.limb ? carried + term.limb->curvature(centre, term.force, motion) : carried;
}

Term term_for(Demand demand, const Goal& goal) {
  Term term;
  term.demand = demand;
  term.goal = &goal;
  term.motions.resize(goal.path.size());
  term.rates.resize(goal.path.size());
  return term;
}

}  // namespace

Vector Term::weighed(Vector v, const Weights& weights) const {
  if (demand == Demand::kPole) {
    return {weights.swivel * v.x, weights.bend * v.y, 0};
  }
  return (demand == Demand::kPosition ? weights.position : weights.orientation) * v;
}

Vector Term::change(const Values& step) const {
  Vector sum;
  for (std::size_t i = 0; i < rates.size(); ++i) {
    sum = sum + step[goal->path[i]] * rates[i];
  }
  return sum;
}

void Term::pull(Vector v, std::vector<double>& gradient) const {
  for (std::size_t i = 0; i < rates.size(); ++i) {
    gradient[goal->path[i]] += dot(rates[i], v);
  }
}

Errors::Errors(const Rig& rig) : rig_(rig) {
  place_links(rig, Values(rig.links.size()), posture_);
  find_velocities(rig, posture_);
  for (const Goal& goal : rig.goals) {
    terms_.push_back(term_for(Demand::kPosition, goal));
    if (goal.orientation) {
      terms_.push_back(term_for(Demand::kOrientation, goal));
    }
    if (std::optional<Limb> limb = goal.pole ? Limb::of(rig, goal, posture_) : std::nullopt) {
      terms_.push_back(term_for(Demand::kPole, goal));
      terms_.back().limb = std::move(limb);
    }
  }
}

bool Errors::has(Demand demand) const {
  return std::any_of(terms_.begin(), terms_.end(),
                     [&](const Term& term) { return term.demand == demand; });
}

void Errors::measure(const Values& values) {
  place_links(rig_, values, posture_);
  for (Term& term : terms_) {
    if (term.limb) {
      term.error = term.limb->error(term.limb->centre(posture_));
    } else if (term.demand == Demand::kOrientation) {
      measure_orientation(term, posture_);
    } else {
      term.error = effector_of(*term.goal, posture_) - term.goal->target;
    }
  }
}

double Errors::cost(const Weights& weights) const {
  double sum = 0;
  for (const Term& term : terms_) {
    sum += dot(term.error, term.weighed(term.error, weights));
  }
  return sum / 2;
}

double Errors::aim_limbs(double share) {
  double farthest = 0;
  for (Term& term : terms_) {
    if (term.limb) {
      farthest = std::max(farthest, term.limb->aim(posture_, share));
    }
  }
  return farthest;
}

bool Errors::any_limb_bends_away() const {
  return std::any_of(terms_.begin(), terms_.end(), [&](const Term& term) {
    return term.limb && term.limb->bends_away(term.limb->centre(posture_));
  });
}

void Errors::differentiate() {
  find_velocities(rig_, posture_);
  for (Term& term : terms_) {
    if (term.limb) {
      term.limb->find_motions(posture_, term.motions);
      term.slope = term.limb->slope(term.limb->centre(posture_));
    } else if (term.demand == Demand::kOrientation) {
      differentiate_orientation(term, posture_);
    } else {
      differentiate_position(term, posture_);
    }
    for (std::size_t step = 0; step < term.rates.size(); ++step) {
      term.rates[step] = term.slope * term.motions[step];
    }
  }
}

void Errors::add_squares(const Weights& weights, Quadratic& model) const {
  for (const Term& term : terms_) {
    const std::vector<std::size_t>& path = term.goal->path;
    term.pull(term.weighed(term.error, weights), model.gradient);
    for (std::size_t early = 0; early < path.size(); ++early) {
      const Vector weighed = term.weighed(term.rates[early], weights);
      for (std::size_t late = early; late < path.size(); ++late) {
        model.at(path[late], path[early]) += dot(weighed, term.rates[late]);
      }
    }
  }
}

void Errors::add_curvature(Quadratic& model) const {
  for (const Term& term : terms_) {
    const std::vector<std::size_t>& path = term.goal->path;
    const Vector centre = term.limb ? term.limb->centre(posture_) : Vector{};
    for (std::size_t early = 0; early < path.size(); ++early) {
      const Vector curvature = curvature_at(term, early, posture_, centre);
      for (std::size_t late = early; late < path.size(); ++late) {
        model.at(path[late], path[early]) += dot(curvature, term.motions[late]);
      }
    }
  }
}

}  // namespace nr::ik
