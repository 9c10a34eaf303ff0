#include "image/pixel_mask.h"

#include <algorithm>
#include <array>

namespace nr {
namespace {

constexpr std::array<Pixel, 8> kAround{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// Patches are components on a coarser grid, with cells of this side.
constexpr int kCellSide = 8;

Patch patch_of(std::vector<Pixel> pixels) {
  Pixel least = pixels.front();
  Pixel most = least;
  for (const Pixel pixel : pixels) {
    least = {std::min(least.x, pixel.x), std::min(least.y, pixel.y)};
    most = {std::max(most.x, pixel.x), std::max(most.y, pixel.y)};
  }
  return {least, most.x - least.x + 1, most.y - least.y + 1, std::move(pixels)};
}

}  // namespace

bool PixelMask::is_solid_at(Pixel pixel) const {
  return has(pixel) && std::all_of(kAround.begin(), kAround.end(), [&](Pixel step) {
           return has({pixel.x + step.x, pixel.y + step.y});
         });
}

std::vector<std::vector<Pixel>> PixelMask::components() const {
  PixelMask left = *this;
  const auto take = [&](Pixel pixel, std::vector<Pixel>& component) {
    if (left.has(pixel)) {
      left.is_in_[index_of(pixel)] = 0;
      component.push_back(pixel);
    }
  };
  std::vector<std::vector<Pixel>> all;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      std::vector<Pixel> component;
      take({x, y}, component);
      for (std::size_t i = 0; i < component.size(); ++i) {
        for (const Pixel step : kAround) {
          take({component[i].x + step.x, component[i].y + step.y}, component);
        }
      }
      if (!component.empty()) {
        all.push_back(std::move(component));
      }
    }
  }
  return all;
}

std::vector<Patch> PixelMask::patches() const {
  PixelMask cells(width_ / kCellSide + 1, height_ / kCellSide + 1);
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (has({x, y})) {
        cells.add({x / kCellSide, y / kCellSide});
      }
    }
  }
  std::vector<Patch> all;
  for (const std::vector<Pixel>& component : cells.components()) {
    std::vector<Pixel> pixels;
    for (const Pixel cell : component) {
      for (int i = 0; i < kCellSide * kCellSide; ++i) {
        const Pixel pixel{cell.x * kCellSide + i % kCellSide, cell.y * kCellSide + i / kCellSide};
        if (has(pixel)) {
          pixels.push_back(pixel);
        }
      }
    }
    all.push_back(patch_of(std::move(pixels)));
  }
  std::stable_sort(all.begin(), all.end(), [](const Patch& a, const Patch& b) {
    return a.pixels.size() > b.pixels.size();
  });
  return all;
}

}  // namespace nr
