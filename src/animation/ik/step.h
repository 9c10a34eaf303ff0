// The step that minimises a quadratic within bounds. All of the solver's linear algebra is here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace nr::ik {

/// dot(gradient, step) + dot(step, hessian * step) / 2.
struct Quadratic {
  std::vector<double> gradient;
  std::vector<double> hessian;  ///< Column by column. Only the lower triangle is used.

  void clear(std::size_t size) {
    gradient.assign(size, 0);
    hessian.assign(size * size, 0);
  }
  double& at(std::size_t row, std::size_t column) {
    return hessian[column * gradient.size() + row];
  }
};

class BoundedStep {
 public:
  /// The least and the most for each entry of the step. They hold 0 between them.
  std::vector<double> low;
  std::vector<double> high;

  /// `damping` is added to the diagonal. False if the quadratic then still has no minimum.
  bool solve(const Quadratic& model, double damping, std::vector<double>& step);

  /// Replaces a gradient with its step under the last solve's matrix, for the entries left free.
  void solve_again(std::vector<double>& gradient) const;

 private:
  enum class Held : std::uint8_t { kNo, kLow, kHigh };

  bool factorise(const Quadratic& model, double damping);
  void find_slope(const Quadratic& model, double damping, const std::vector<double>& step);
  bool hold_strays(std::vector<double>& step);
  bool release_pulled();

  std::vector<Held> held_;
  std::vector<double> factor_;  ///< Cholesky's, with the identity's rows for held entries.
  std::vector<double> slope_;
};

}  // namespace nr::ik
