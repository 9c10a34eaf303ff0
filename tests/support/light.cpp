#include "support/light.h"

#include "math/angle.h"
#include "render/render.h"

namespace nr::test {

View square_view(const std::string& text, int side, int samples, const Inputs& inputs) {
  Job job;
  job.size = {side, side};
  job.samples = samples;
  return view_of(job, scene_of(text, inputs));
}

Picture floats_of(const View& view) {
  return render_colors(view, {.is_float = true}).picture;
}

Color mean_color(const Picture& picture) {
  Color sum;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      sum += picture.stored(x, y);
    }
  }
  return 1.0 / (picture.width() * picture.height()) * sum;
}

double rms_difference(const Picture& a, const Picture& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.floats().size(); ++i) {
    sum += std::pow(double{a.floats()[i]} - double{b.floats()[i]}, 2);
  }
  return std::sqrt(sum / static_cast<double>(a.floats().size()));
}

double chi_square_excess(const std::function<std::optional<Vector>()>& draw,
                         const std::function<double(Vector)>& pdf) {
  // The cells are equal in z and in longitude, and so in area.
  constexpr int kRows = 10;
  constexpr int kColumns = 20;
  constexpr int kDraws = 20'000;
  // Each cell's density is summed over a lattice of two Fibonacci numbers.
  constexpr int kPoints = 377;
  constexpr int kStride = 233;
  std::vector<double> seen(std::size_t{kRows} * kColumns);
  for (int i = 0; i < kDraws; ++i) {
    if (const std::optional<Vector> v = draw()) {
      const int row = std::min(static_cast<int>((v->z + 1) / 2 * kRows), kRows - 1);
      const int column =
          static_cast<int>((std::atan2(v->y, v->x) / (2 * kPi) + 1) * kColumns) % kColumns;
      const int cell = row * kColumns + column;
      ++seen[static_cast<std::size_t>(cell)];
    }
  }
  double statistic = 0;
  int cells = 0;
  // The cells that expect few are taken together.
  double few_seen = 0;
  double few_expected = 0;
  for (int cell = 0; cell < kRows * kColumns; ++cell) {
    const int row = cell / kColumns;
    double expected = 0;
    for (int i = 0; i < kPoints; ++i) {
      const double z = 2 * (row + (i + 0.5) / kPoints) / kRows - 1;
      const double angle =
          2 * kPi * (cell % kColumns + (i * kStride % kPoints + 0.5) / kPoints) / kColumns;
      const double ring = std::sqrt(1 - z * z);
      expected += pdf({ring * std::cos(angle), ring * std::sin(angle), z});
    }
    expected *= 4 * kPi * kDraws / (kRows * kColumns * kPoints);
    const double count = seen[static_cast<std::size_t>(cell)];
    if (expected < 10) {
      few_seen += count;
      few_expected += expected;
    } else {
      statistic += std::pow(count - expected, 2) / expected;
      ++cells;
    }
  }
  statistic += std::pow(few_seen - few_expected, 2) / std::max(few_expected, 10.0);
  return (statistic - cells) / std::sqrt(2.0 * cells);
}

}  // namespace nr::test
