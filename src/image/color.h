#pragma once

#include <algorithm>
#include <cmath>

namespace nr {

/// A colour is linear red, green and blue. One is a picture's white, but values may go beyond it.
struct Color {
  double r = 0;
  double g = 0;
  double b = 0;

  bool operator==(const Color&) const = default;
};

constexpr Color grey(double value) {
  return {value, value, value};
}

constexpr Color operator+(Color a, Color b) {
  return {a.r + b.r, a.g + b.g, a.b + b.b};
}
constexpr Color operator-(Color a, Color b) {
  return {a.r - b.r, a.g - b.g, a.b - b.b};
}
constexpr Color operator*(Color a, Color b) {
  return {a.r * b.r, a.g * b.g, a.b * b.b};
}
constexpr Color operator*(double factor, Color a) {
  return {factor * a.r, factor * a.g, factor * a.b};
}
constexpr Color& operator+=(Color& a, Color b) {
  return a = a + b;
}

constexpr Color mix(Color low, Color high, double high_share) {
  return (1 - high_share) * low + high_share * high;
}
constexpr bool is_black(Color a) {
  return a.r == 0 && a.g == 0 && a.b == 0;
}

constexpr double max_component(Color a) {
  return std::max(std::max(a.r, a.g), a.b);
}

constexpr double min_component(Color a) {
  return std::min(std::min(a.r, a.g), a.b);
}

inline double length(Color a) {
  return std::sqrt(a.r * a.r + a.g * a.g + a.b * a.b);
}

/// Says how stored values relate to light.
enum class Encoding { Linear, Srgb };

/// Says how light beyond white is brought into a picture's range.
enum class ToneMap { None, Neutral };

// Applies the transfer curve of IEC 61966-2-1.
inline double srgb_from_linear(double value) {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}
inline Color srgb_from_linear(Color color) {
  return {srgb_from_linear(color.r), srgb_from_linear(color.g), srgb_from_linear(color.b)};
}
inline double linear_from_srgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}
inline Color decoded(Color stored, Encoding encoding) {
  return encoding == Encoding::Linear
             ? stored
             : Color{linear_from_srgb(stored.r), linear_from_srgb(stored.g),
                     linear_from_srgb(stored.b)};
}

}  // namespace nr
