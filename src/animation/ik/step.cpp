#include "animation/ik/step.h"

#include <Eigen/Cholesky>
#include <algorithm>

namespace nr::ik {
namespace {

constexpr int kMostRounds = 12;
/// After this many rounds no bound is released, so that the rounds cannot cycle.
constexpr int kReleasingRounds = 6;

Eigen::Index index_of(std::size_t index) {
  return static_cast<Eigen::Index>(index);
}

Eigen::Map<const Eigen::MatrixXd> square(const std::vector<double>& entries, std::size_t size) {
  return {entries.data(), index_of(size), index_of(size)};
}

Eigen::Map<Eigen::VectorXd> column(std::vector<double>& entries) {
  return {entries.data(), index_of(entries.size())};
}

}  // namespace

// The step comes from the primal-dual active set method (Hintermueller, Ito and Kunisch 2002).
bool BoundedStep::solve(const Quadratic& model, double damping, std::vector<double>& step) {
  const std::size_t size = model.gradient.size();
  active_.assign(size, Bound::kFree);
  for (std::size_t i = 0; i < size; ++i) {
    if (low[i] == 0 || high[i] == 0) {
      active_[i] = low[i] == 0 ? Bound::kLow : Bound::kHigh;
    }
  }
  step.assign(size, 0);
  gradient_ = model.gradient;
  for (int round = 0; round < kMostRounds; ++round) {
    if (!factorise(model, damping)) {
      return false;
    }
    solve_again(gradient_);
    column(step) += column(gradient_);
    const bool has_crossed = activate_crossed_bounds(step);
    if (std::ranges::count(active_, Bound::kFree) == index_of(size)) {
      break;
    }
    column(gradient_) = square(model.hessian, size).selfadjointView<Eigen::Lower>() * column(step) +
                        damping * column(step) +
                        Eigen::VectorXd::Map(model.gradient.data(), index_of(size));
    if (!has_crossed && (round >= kReleasingRounds || !release_slack_bounds())) {
      break;
    }
  }
  return column(step).allFinite();
}

void BoundedStep::solve_again(std::vector<double>& gradient) const {
  const Eigen::Index size = index_of(active_.size());
  for (std::size_t i = 0; i < active_.size(); ++i) {
    gradient[i] = active_[i] == Bound::kFree ? -gradient[i] : 0;
  }
  const auto lower = square(factor_, active_.size());
  auto x = column(gradient);
  // These loops solve the Panda 5% sooner than Eigen's triangular solver, which is slow to set up.
  for (Eigen::Index i = 0; i < size; ++i) {
    x[i] /= lower(i, i);
    x.tail(size - i - 1) -= x[i] * lower.col(i).tail(size - i - 1);
  }
  for (Eigen::Index i = size - 1; i >= 0; --i) {
    x[i] = (x[i] - lower.col(i).tail(size - i - 1).dot(x.tail(size - i - 1))) / lower(i, i);
  }
}

bool BoundedStep::factorise(const Quadratic& model, double damping) {
  factor_ = model.hessian;
  const Eigen::Index size = index_of(active_.size());
  Eigen::Map<Eigen::MatrixXd> matrix(factor_.data(), size, size);
  matrix.diagonal().array() += damping;
  for (Eigen::Index i = 0; i < size; ++i) {
    if (active_[static_cast<std::size_t>(i)] != Bound::kFree) {
      matrix.row(i).setZero();
      matrix.col(i).setZero();
      matrix(i, i) = 1;
    }
  }
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> in_place(matrix);
  return in_place.info() == Eigen::Success;
}

bool BoundedStep::activate_crossed_bounds(std::vector<double>& step) {
  bool has_crossed = false;
  for (std::size_t i = 0; i < step.size(); ++i) {
    if (step[i] < low[i] || step[i] > high[i]) {
      active_[i] = step[i] < low[i] ? Bound::kLow : Bound::kHigh;
      step[i] = step[i] < low[i] ? low[i] : high[i];
      has_crossed = true;
    }
  }
  return has_crossed;
}

bool BoundedStep::release_slack_bounds() {
  bool has_released = false;
  for (std::size_t i = 0; i < active_.size(); ++i) {
    const bool is_pulled_in = (active_[i] == Bound::kLow && gradient_[i] < 0) ||
                              (active_[i] == Bound::kHigh && gradient_[i] > 0);
    if (is_pulled_in && low[i] < high[i]) {
      active_[i] = Bound::kFree;
      has_released = true;
    }
  }
  return has_released;
}

}  // namespace nr::ik
