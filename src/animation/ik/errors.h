// How far a pose is from each thing asked of it, with first and second derivatives.
#pragma once

#include "animation/ik/pole.h"
#include "animation/ik/rig.h"
#include "animation/ik/step.h"

namespace nr::ik {

/// Strongest first.
enum class Demand : std::uint8_t { kPosition, kOrientation, kPole };

/// What each squared error counts for.
struct Weights {
  double position = 0;
  double orientation = 0;
  double swivel = 0;
  double bend = 0;
};

/// One demand of one goal. Its error is a function of one thing that moves: the effector, the
/// effector's rotation or the limb's centre.
struct Term {
  Demand demand = Demand::kPosition;
  const Goal* goal = nullptr;
  std::optional<Limb> limb;  ///< For a pole.

  /// For an orientation, twice the vector part of the quaternion from the goal's to the effector's.
  Vector error;
  double half_cosine = 1;  ///< The scalar part of that quaternion.

  // These are as of the last `differentiate`. The lists follow the goal's path.
  Affine slope;                 ///< Of the error, by the thing that moves.
  std::vector<Vector> motions;  ///< Of that thing, by each link's value.
  std::vector<Vector> rates;    ///< Of the error, by each link's value: the Jacobian's columns.

  Vector expected;  ///< The error that a step is meant to leave.
  Vector force;     ///< Lagrange's multiplier.

  Vector weighed(Vector v, const Weights& weights) const;
  /// How the error changes over `step`, to first order.
  Vector change(const Values& step) const;
  /// Adds the transposed Jacobian times `v`.
  void pull(Vector v, std::vector<double>& gradient) const;
};

class Errors {
 public:
  explicit Errors(const Rig& rig);

  bool has(Demand demand) const;

  void measure(const Values& values);

  // The rest are about the pose that was last measured.

  /// Half the weighted sum of squares.
  double cost(const Weights& weights) const;
  /// Aims each limb, and gives the farthest that a chord has moved. Measure again after it.
  double aim_limbs(double share = 1);
  bool any_limb_bends_away() const;

  void differentiate();
  /// Adds the cost's gradient, and its Hessian as Gauss and Newton have it.
  void add_squares(const Weights& weights, Quadratic& model) const;
  /// Adds the rest of the Hessian, for each term's force.
  void add_curvature(Quadratic& model) const;

  const Posture& posture() const { return posture_; }
  std::vector<Term>& terms() { return terms_; }
  const std::vector<Term>& terms() const { return terms_; }

 private:
  const Rig& rig_;
  Posture posture_;
  std::vector<Term> terms_;
};

}  // namespace nr::ik
