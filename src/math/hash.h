// Random numbers as pure functions of what they are for, so that no order of work changes them.
#pragma once

#include <cstdint>

namespace nr {

/// Folds `value` into `state` with the finaliser of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t hash_in(std::uint64_t state, std::uint64_t value) {
  std::uint64_t bits = (state ^ value) + 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

/// A hash as a number in [0, 1).
constexpr double unit_interval(std::uint64_t hash) {
  return static_cast<double>(hash >> 11U) * 0x1p-53;
}

}  // namespace nr
