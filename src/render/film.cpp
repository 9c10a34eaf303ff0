#include "render/film.h"

#include <cassert>

#include "accel/lane_loops.h"

namespace nr {

Film::Film(const RenderOptions& options, Picture& picture)
    : options_(options),
      picture_(picture),
      margin_(margin_of(options.filter)),
      keeps_alpha_(picture.format().has_alpha),
      is_direct_(options.filter.kind == FilterKind::Box && options.filter.radius == 0.5 &&
                 options.sampling.count == 1 && !keeps_alpha_ && !picture.format().is_float &&
                 !picture.format().has_curve()) {}

void Film::start(const Region& tile) {
  assert(options_.region.contains(tile.x, tile.y) &&
         options_.region.contains(tile.right() - 1, tile.bottom() - 1));
  tile_ = tile;
  sums_.assign(is_direct_ ? 0 : index_of(tile.x, tile.bottom()), {});
}

Region Film::sampled() const {
  const int left = std::max(tile_.x - margin_, 0);
  const int top = std::max(tile_.y - margin_, 0);
  return {left, top, std::min(tile_.right() + margin_, options_.size.width) - left,
          std::min(tile_.bottom() + margin_, options_.size.height) - top};
}

[[gnu::flatten]] void Film::add(const SampleBatch& batch, const SampleColors& samples) {
  if (is_direct_) {
    return set_directly(batch, samples.colors);
  }
  for (std::size_t lane = 0; lane < batch.count; ++lane) {
    spread(batch.place(lane), samples.colors[lane], keeps_alpha_ ? samples.alpha[lane] : 1);
  }
}

void Film::set_directly(const SampleBatch& batch, const TripleLanes<Color>& colors) {
  std::array<PerLane<int>, 3> bytes;
  for_lanes(batch.packet.active,
            [&, rounding = picture_.format().rounding](std::size_t lane) NESTRAY_LANE_CODE {
              bytes[0][lane] = level_of(colors.parts[0][lane], rounding);
              bytes[1][lane] = level_of(colors.parts[1][lane], rounding);
              bytes[2][lane] = level_of(colors.parts[2][lane], rounding);
            });
  const Region shown = options_.region;
  std::uint8_t* pixels = picture_.writable_bytes().data();
  for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
    std::uint8_t* pixel = pixels + 3 * (std::int64_t{batch.y[lane] - shown.y} * shown.width +
                                        batch.x[lane] - shown.x);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      pixel[channel] = static_cast<std::uint8_t>(bytes[channel][lane]);
    }
  }
}

void Film::add(int x, int y, double weight, Color color, double alpha) {
  Sum& sum = sums_[index_of(x, y)];
  sum.weight += weight;
  sum.color += weight * color;
  sum.color_weight += weight * alpha;
}

double Film::weight_at(int x, int y, const SamplePlace& place) const {
  if (options_.filter.kind == FilterKind::FiveTap) {
    return five_tap_weight(x, options_.size.width, place.x + place.offset.x) *
           five_tap_weight(y, options_.size.height, place.y + place.offset.y);
  }
  return weight_of(options_.filter,
                   {place.x - x + place.offset.x - 0.5, place.y - y + place.offset.y - 0.5});
}

void Film::spread(const SamplePlace& place, Color color, double alpha) {
  // A filter too narrow to reach any sample then falls back on the mean of its own pixel's.
  constexpr double kLeastOwnWeight = 1e-200;
  for (int y = std::max(place.y - margin_, tile_.y);
       y <= std::min(place.y + margin_, tile_.bottom() - 1); ++y) {
    for (int x = std::max(place.x - margin_, tile_.x);
         x <= std::min(place.x + margin_, tile_.right() - 1); ++x) {
      const double weight = weight_at(x, y, place);
      const bool is_own = x == place.x && y == place.y;
      if (weight > 0 || is_own) {
        add(x, y, std::max(weight, kLeastOwnWeight), color, alpha);
      }
    }
  }
}

[[gnu::flatten]] void Film::develop() {
  if (is_direct_) {
    return;
  }
  const Region& shown = options_.region;
  for (int y = tile_.y; y < tile_.bottom(); ++y) {
    for (int x = tile_.x; x < tile_.right(); ++x) {
      const Sum& sum = sums_[index_of(x, y)];
      picture_.set(x - shown.x, y - shown.y,
                   sum.color_weight > 0 ? (1 / sum.color_weight) * sum.color : Color{},
                   keeps_alpha_ ? sum.color_weight / sum.weight : 1);
    }
  }
}

}  // namespace nr
