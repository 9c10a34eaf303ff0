#include "image/texture.h"

#include <algorithm>
#include <utility>

namespace nr {
namespace {

constexpr double kMostSamples = 16;

/// Holds the two texels that a coordinate lies between.
struct Neighbours {
  int low;
  int high;
  double high_share;
};

Neighbours neighbours(double coordinate, int size, bool repeats) {
  coordinate = repeats ? coordinate : std::clamp(coordinate, 0.5 / size, 1 - 0.5 / size);
  const double position = (coordinate - std::floor(coordinate)) * size - 0.5;
  const double below = std::floor(position);
  const int low = (static_cast<int>(below) + size) % size;
  return {low, (low + 1) % size, position - below};
}

/// Calls `take(source, weight)` for each of `from` texels under texel `index` of `to`. Weights by
/// area keep the mean right when a side is odd.
template <class Take>
void for_each_covered(int index, int from, int to, Take take) {
  const double ratio = static_cast<double>(from) / to;
  const double start = index * ratio;
  const double end = start + ratio;
  for (int source = static_cast<int>(start); source < from && source < end; ++source) {
    take(source, (std::min<double>(end, source + 1) - std::max<double>(start, source)) / ratio);
  }
}

}  // namespace

Color Texture::Level::at(int x, int y) const {
  const auto& texel = texels[static_cast<std::size_t>(std::int64_t{y} * width + x)];
  return {texel[0], texel[1], texel[2]};
}

Texture::Premultiplied Texture::Level::premultiplied(int x, int y) const {
  // A clear texel keeps a trace of weight, so that a wholly clear area still has its colour.
  constexpr double kLeastAlpha = 1e-30;
  const double alpha = std::max<double>(
      texels[static_cast<std::size_t>(std::int64_t{y} * width + x)][3], kLeastAlpha);
  return {alpha * at(x, y), alpha};
}

void Texture::Level::add(Color color, double alpha) {
  texels.push_back({static_cast<float>(color.r), static_cast<float>(color.g),
                    static_cast<float>(color.b), static_cast<float>(alpha)});
}

Texture::Premultiplied Texture::Level::bilinear(Uv place, Repeats repeats) const {
  const Neighbours x = neighbours(place.u, width, repeats.u);
  const Neighbours y = neighbours(1 - place.v, height, repeats.v);
  Premultiplied sum;
  sum.add((1 - x.high_share) * (1 - y.high_share), premultiplied(x.low, y.low));
  sum.add(x.high_share * (1 - y.high_share), premultiplied(x.high, y.low));
  sum.add((1 - x.high_share) * y.high_share, premultiplied(x.low, y.high));
  sum.add(x.high_share * y.high_share, premultiplied(x.high, y.high));
  return sum;
}

Texture::Level Texture::Level::halved() const {
  Level half{(width + 1) / 2, (height + 1) / 2, {}};
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      Premultiplied sum;
      for_each_covered(y, height, half.height, [&](int row, double row_share) {
        for_each_covered(x, width, half.width, [&](int column, double column_share) {
          sum.add(row_share * column_share, premultiplied(column, row));
        });
      });
      half.add(sum.straight(), sum.alpha);
    }
  }
  return half;
}

Texture::Texture(const Picture& picture, Encoding encoding) {
  Level full{picture.width(), picture.height(), {}};
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      full.add(picture.light(x, y, encoding), picture.alpha(x, y));
      has_alpha_ |= picture.alpha(x, y) < 1;
    }
  }
  levels_.push_back(std::move(full));
  while (levels_.back().texels.size() > 1) {
    levels_.push_back(levels_.back().halved());
  }
}

Texture::Premultiplied Texture::trilinear(Uv place, double width_in_texels, Repeats repeats) const {
  if (width_in_texels <= 1) {
    return levels_[0].bilinear(place, repeats);
  }
  const double level = std::log2(width_in_texels);
  const auto finer = static_cast<std::size_t>(level);
  if (finer + 1 >= levels_.size()) {
    return levels_.back().premultiplied(0, 0);
  }
  const double coarser_share = level - std::floor(level);
  Premultiplied sum;
  sum.add(1 - coarser_share, levels_[finer].bilinear(place, repeats));
  sum.add(coarser_share, levels_[finer + 1].bilinear(place, repeats));
  return sum;
}

Color Texture::mean(Uv center, Uv step_a, Uv step_b, Repeats repeats) const {
  const auto texels_along = [&](Uv step) {
    return std::hypot(step.u * levels_[0].width, step.v * levels_[0].height);
  };
  double longer = texels_along(step_a);
  double shorter = texels_along(step_b);
  if (!std::isfinite(longer + shorter + center.u + center.v)) {
    return levels_.back().at(0, 0);
  }
  if (longer < shorter) {
    std::swap(longer, shorter);
    std::swap(step_a, step_b);
  }
  const double count = std::clamp(std::ceil(longer / std::max(shorter, 1.0)), 1.0, kMostSamples);
  const double width = std::max(shorter, longer / count);
  Premultiplied sum;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const double along = (i + 0.5) / count - 0.5;
    sum.add(1,
            trilinear({center.u + along * step_a.u, center.v + along * step_a.v}, width, repeats));
  }
  return sum.straight();
}

}  // namespace nr
