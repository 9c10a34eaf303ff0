#include "render/sampling.h"

#include <numbers>
#include <numeric>

#include "math/hash.h"

namespace nr {
namespace {

/// A step that visits every row once, and is near the golden share of the way, so that no two
/// neighbouring columns get neighbouring rows.
std::int64_t lattice_step(int count) {
  auto step = static_cast<std::int64_t>(std::round(count / std::numbers::phi));
  while (std::gcd(step, count) != 1) {
    ++step;
  }
  return step;
}

std::uint64_t hashed(std::uint64_t state, std::int64_t part) {
  return hash_in(state, static_cast<std::uint64_t>(part));
}

}  // namespace

// A count that is no square gets one sample in each row and column of a finer grid.
Sampler::Sampler(const Sampling& sampling, ShutterSlice moment)
    : sampling_(sampling),
      seed_hash_(hash_in(0, sampling.seed)),
      moment_(moment),
      stride_(lattice_step(sampling.count)) {
  const int count = sampling.count;
  const auto root = static_cast<int>(std::round(std::sqrt(count)));
  const bool is_square = root * root == count;
  strips_ = is_square ? root : 1;
  cell_side_ = 1.0 / (is_square ? root : count);
  for (int i = 0; i < count; ++i) {
    const int column = is_square ? i % root : i;
    const int row = is_square ? i / root : static_cast<int>(i * stride_ % count);
    centers_.push_back({(column + 0.5) * cell_side_, (row + 0.5) * cell_side_});
  }
}

Offset Sampler::random_offset(int x, int y, int sample) const {
  if (sampling_.pattern == SamplePattern::Sobol) {
    const Uv place = stream(x, y, sample).pair(SampleStream::kPixel);
    return {place.u, place.v};
  }
  const std::uint64_t pixel = pixel_hash(x, y);
  const Offset random{unit_interval(hashed(pixel, std::int64_t{2} * sample)),
                      unit_interval(hashed(pixel, std::int64_t{2} * sample + 1))};
  if (sampling_.pattern == SamplePattern::Random) {
    return random;
  }
  const Offset center = centers_[static_cast<std::size_t>(sample)];
  const auto within = [&](int strip, std::uint64_t shuffle, double random_part) {
    const auto strips = static_cast<std::uint64_t>(strips_);
    const auto shuffled =
        static_cast<double>((static_cast<std::uint64_t>(strip) + shuffle % strips) % strips);
    return ((shuffled + random_part) / strips_ - 0.5) * cell_side_;
  };
  // Multi-jittered (Chiu, Shirley and Wang 1994): the samples of one column of cells take different
  // strips of it, and so do those of a row. Each is still anywhere in its cell with equal chance.
  const int column = sample % strips_;
  const int row = sample / strips_;
  return {center.x + within(row, hashed(pixel, -1), random.x),
          center.y + within(column, hashed(pixel, -2), random.y)};
}

int margin_of(const Filter& filter) {
  if (filter.kind == FilterKind::FiveTap) {
    return 1;
  }
  const double radius = filter.kind == FilterKind::Gaussian ? 2 * filter.radius : filter.radius;
  return static_cast<int>(std::ceil(radius - 0.5));
}

double five_tap_weight(int pixel, int pixel_count, double place) {
  constexpr std::array<double, 5> kTaps{0.1201, 0.2339, 0.2931, 0.2339, 0.1201};
  const auto cell = static_cast<int>(std::floor(3 * place));
  double weight = 0;
  for (int own = 3 * pixel; own < 3 * pixel + 3; ++own) {
    for (std::size_t tap = 0; tap < kTaps.size(); ++tap) {
      const int read = std::clamp(own + static_cast<int>(tap) - 2, 0, 3 * pixel_count - 1);
      weight += read == cell ? kTaps[tap] : 0;
    }
  }
  return weight;
}

double weight_of(const Filter& filter, Offset from_center) {
  const double squared = from_center.x * from_center.x + from_center.y * from_center.y;
  switch (filter.kind) {
    case FilterKind::FiveTap:
      return five_tap_weight(1, 3, 1.5 + from_center.x) *
             five_tap_weight(1, 3, 1.5 + from_center.y);
    case FilterKind::Box:
      return std::max(std::abs(from_center.x), std::abs(from_center.y)) <= filter.radius ? 1 : 0;
    case FilterKind::Tent:
      return std::max(0.0, 1 - std::sqrt(squared) / filter.radius);
    case FilterKind::Gaussian:
      return std::exp(-squared / (2 * filter.radius * filter.radius));
  }
  return 0;
}

}  // namespace nr
