#include "animation/ik/step.h"

#include <Eigen/Cholesky>
#include <algorithm>

namespace nr::ik {
namespace {

constexpr int kMostRounds = 12;
/// After these, entries are only held and never released, so that the rounds cannot cycle.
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

// The primal-dual active set method (Hintermueller, Ito and Kunisch 2002).
bool BoundedStep::solve(const Quadratic& model, double damping, std::vector<double>& step) {
  const std::size_t size = model.gradient.size();
  held_.assign(size, Held::kNo);
  for (std::size_t i = 0; i < size; ++i) {
    if (low[i] == 0 || high[i] == 0) {
      held_[i] = low[i] == 0 ? Held::kLow : Held::kHigh;
    }
  }
  step.assign(size, 0);
  slope_ = model.gradient;
  for (int round = 0; round < kMostRounds; ++round) {
    if (!factorise(model, damping)) {
      return false;
    }
    solve_again(slope_);
    column(step) += column(slope_);
    const bool has_strayed = hold_strays(step);
    if (std::count(held_.begin(), held_.end(), Held::kNo) == index_of(size)) {
      break;
    }
    find_slope(model, damping, step);
    if (!has_strayed && (round >= kReleasingRounds || !release_pulled())) {
      break;
    }
  }
  return column(step).allFinite();
}

void BoundedStep::solve_again(std::vector<double>& gradient) const {
  const Eigen::Index size = index_of(held_.size());
  for (std::size_t i = 0; i < held_.size(); ++i) {
    gradient[i] = held_[i] == Held::kNo ? -gradient[i] : 0;
  }
  const auto lower = square(factor_, held_.size());
  auto x = column(gradient);
  // By columns, since Eigen's triangular solver takes longer to set up than a limb takes to solve.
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
  const Eigen::Index size = index_of(held_.size());
  Eigen::Map<Eigen::MatrixXd> matrix(factor_.data(), size, size);
  matrix.diagonal().array() += damping;
  for (Eigen::Index i = 0; i < size; ++i) {
    if (held_[static_cast<std::size_t>(i)] != Held::kNo) {
      matrix.row(i).setZero();
      matrix.col(i).setZero();
      matrix(i, i) = 1;
    }
  }
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> in_place(matrix);
  return in_place.info() == Eigen::Success;
}

void BoundedStep::find_slope(const Quadratic& model, double damping,
                             const std::vector<double>& step) {
  const Eigen::Index size = index_of(step.size());
  const Eigen::Map<const Eigen::VectorXd> x(step.data(), size);
  const auto lower = square(model.hessian, step.size());
  slope_ = model.gradient;
  auto slope = column(slope_);
  for (Eigen::Index i = 0; i < size; ++i) {
    const Eigen::Index below = size - i - 1;
    slope[i] += (lower(i, i) + damping) * x[i] + lower.col(i).tail(below).dot(x.tail(below));
    slope.tail(below) += x[i] * lower.col(i).tail(below);
  }
}

bool BoundedStep::hold_strays(std::vector<double>& step) {
  bool has_strayed = false;
  for (std::size_t i = 0; i < step.size(); ++i) {
    if (step[i] < low[i] || step[i] > high[i]) {
      held_[i] = step[i] < low[i] ? Held::kLow : Held::kHigh;
      step[i] = step[i] < low[i] ? low[i] : high[i];
      has_strayed = true;
    }
  }
  return has_strayed;
}

bool BoundedStep::release_pulled() {
  bool has_released = false;
  for (std::size_t i = 0; i < held_.size(); ++i) {
    const bool is_pulled_in =
        (held_[i] == Held::kLow && slope_[i] < 0) || (held_[i] == Held::kHigh && slope_[i] > 0);
    if (is_pulled_in && low[i] < high[i]) {
      held_[i] = Held::kNo;
      has_released = true;
    }
  }
  return has_released;
}

}  // namespace nr::ik
