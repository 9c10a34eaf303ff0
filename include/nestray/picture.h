#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "nestray/values.h"

namespace nestray {

/// It never changes, and copies share its pixels.
class NESTRAY_API Picture {
 public:
  /// PNG, JPEG, TGA, BMP, PPM, HDR, EXR or PFM.
  static Picture load(const std::filesystem::path& path);
  /// PNG, JPEG, TGA, BMP, HDR, EXR or PFM, by the ending. An older file is replaced only when all
  /// is written.
  void save(const std::filesystem::path& path) const;

  int width() const;
  int height() const;
  /// 3, or 4 with alpha.
  int channels() const;
  /// Top row first, with the channels of a pixel together. Empty for a picture of floats.
  std::span<const std::uint8_t> bytes() const;
  /// From the top left, as stored: a byte of 255 is 1.
  Color color(int x, int y) const;
  double alpha(int x, int y) const;

 private:
  friend detail::Access;
  struct State;
  explicit Picture(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

struct Tolerance {
  double levels = 0;  ///< Out of 255, on each channel.
  /// Of the pixels, that may differ by more if they are scattered or lie along edges.
  double stray_percent = 0;
};

struct Comparison {
  bool is_same = false;
  std::string reason;  ///< Why not, or what was forgiven.
  // These are 0 for pictures of different sizes. Errors are out of 255.
  std::int64_t differing_pixels = 0;
  double max_error = 0;
  double mean_error = 0;
  double psnr = 0;  ///< In decibels; infinite for equal pictures.
};

/// As `nestray diff` does.
NESTRAY_API Comparison compare(const Picture& a, const Picture& b, const Tolerance& tolerance = {});

}  // namespace nestray
