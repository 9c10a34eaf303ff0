#include "render/lights/sky_sampler.h"

#include "base/system/parallel.h"

namespace nr {
namespace {

Affine map_from_world(const Sky& sky) {
  return sky.map ? sky.local_from_world : Affine{};
}

/// Returns the mean brightness of a cell and of the edges around it, which filtering blends in.
double cell_brightness(const Sky& sky, Uv middle, Uv size) {
  double sum = 0;
  for (const Uv step : {Uv{0, 0}, {-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}}) {
    const Uv at{middle.u + step.u * size.u, middle.v + step.v * size.v};
    const Color color = sky.map ? sky.map->mean(at, {size.u, 0}, {0, size.v}, {true, false})
                                : sky.cube_map->toward(map_direction_of(at));
    sum += std::max(color.r + color.g + color.b, 0.0);
  }
  return sum;
}

}  // namespace

SkySampler::SkySampler(const Sky& sky) {
  constexpr int kWidest = 1024;
  const int columns = sky.map ? sky.map->width() : 4 * sky.cube_map->faces.front().width();
  const auto width = static_cast<std::size_t>(std::clamp(columns, 16, kWidest));
  const std::size_t height = width / 2;
  const Uv size{1.0 / static_cast<double>(width), 1.0 / static_cast<double>(height)};
  const auto middle = [](std::size_t index, double side) {
    return (static_cast<double>(index) + 0.5) * side;
  };
  std::vector<std::vector<double>> cells(height, std::vector<double>(width));
  parallel_each(height, [&](std::size_t y) {
    for (std::size_t x = 0; x < width; ++x) {
      cells[y][x] = cell_brightness(sky, {middle(x, size.u), middle(y, size.v)}, size);
    }
  });
  const auto area_in_row = [&](std::size_t y) { return std::sin(kPi * middle(y, size.v)); };
  double light = 0;
  double area = 0;
  for (std::size_t y = 0; y < height; ++y) {
    light += area_in_row(y) * std::accumulate(cells[y].begin(), cells[y].end(), 0.0);
    area += area_in_row(y) * static_cast<double>(width);
  }
  std::vector<double> rows;
  for (std::size_t y = 0; y < height; ++y) {
    for (double& cell : cells[y]) {
      cell = area_in_row(y) * std::max(cell - 1.001 * light / area, 0.0);
    }
    rows.push_back(columns_.emplace_back(std::move(cells[y])).total());
  }
  rows_ = Distribution(std::move(rows));
}

Vector SkySampler::sample(const Sky& sky, Uv u) const {
  const std::size_t y = rows_.choose(u.v);
  const std::size_t x = columns_[y].choose(u.u);
  const Vector local =
      map_direction_of({(static_cast<double>(x) + u.u) / static_cast<double>(columns_[y].size()),
                        (static_cast<double>(y) + u.v) / static_cast<double>(rows_.size())});
  return unit(inverse(map_from_world(sky)).value_or(Affine{}) * local);
}

double SkySampler::pdf(const Sky& sky, Vector direction) const {
  const Vector local = unit(map_from_world(sky) * direction);
  const Uv place = map_place_of(local);
  const auto cell = [](double share, std::size_t count) {
    return static_cast<std::size_t>(std::min(share, kBelowOne) * static_cast<double>(count));
  };
  const std::size_t y = cell(place.v, rows_.size());
  const Distribution& row = columns_[y];
  const double cell_angle = 2 * kPi * kPi * std::sqrt(local.x * local.x + local.z * local.z) /
                            static_cast<double>(rows_.size() * row.size());
  const double pdf = rows_.chance_of(y) * row.chance_of(cell(place.u, row.size())) / cell_angle *
                     solid_angle_ratio(map_from_world(sky), direction);
  return pdf > 0 && pdf < kInfinity ? pdf : 0;
}

}  // namespace nr
