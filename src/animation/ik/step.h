// The step that minimises a quadratic within bounds. All of the solver's linear algebra is here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace nr::ik {

/// A quadratic's value is dot(gradient, step) + dot(step, hessian * step) / 2.
struct Quadratic {
  std::vector<double> gradient;
  std::vector<double> hessian;  ///< The matrix is column-major; only its lower triangle is used.

  double& at(std::size_t row, std::size_t column) {
    return hessian[column * gradient.size() + row];
  }
};

class BoundedStep {
 public:
  /// Each entry of the step stays within these bounds, which hold 0 between them.
  std::vector<double> low;
  std::vector<double> high;

  /// Adds `damping` to the diagonal, and returns false if the quadratic then still has no minimum.
  bool solve(const Quadratic& model, double damping, std::vector<double>& step);

  /// Replaces a gradient with its step under the last solve's matrix, for the entries left free.
  void solve_again(std::vector<double>& gradient) const;

 private:
  enum class Bound : std::uint8_t { kFree, kLow, kHigh };

  bool factorise(const Quadratic& model, double damping);
  bool activate_crossed_bounds(std::vector<double>& step);
  bool release_slack_bounds();

  std::vector<Bound> active_;
  std::vector<double> factor_;    ///< Cholesky's factor has the identity's rows for active bounds.
  std::vector<double> gradient_;  ///< The quadratic has this gradient at the step so far.
};

}  // namespace nr::ik
