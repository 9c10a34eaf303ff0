// Trigonometry in degrees, exact at the multiples of 90, so that a quarter turn leaves no residue.
#pragma once

#include <cmath>
#include <numbers>

namespace nr {

constexpr double kPi = std::numbers::pi;

constexpr double radians(double degrees) {
  return degrees * (kPi / 180);
}

constexpr double degrees(double radians) {
  return radians * (180 / kPi);
}

struct SineCosine {
  double sine;
  double cosine;
};

inline SineCosine sine_cosine(double degrees) {
  int quarter_turns = 0;
  const double rest = std::remquo(degrees, 90.0, &quarter_turns);
  const double sine = std::abs(rest) == 30 ? rest / 60 : std::sin(radians(rest));
  const double cosine = std::cos(radians(rest));
  switch (quarter_turns & 3) {
    case 0:
      return {sine, cosine};
    case 1:
      return {cosine, -sine};
    case 2:
      return {-sine, -cosine};
    default:
      return {-cosine, sine};
  }
}

}  // namespace nr
