// Loops over a packet's lanes that the compiler turns into SIMD code. The digits are those of plain
// code, whatever the machine. A loop's body must have no branches and no calls.
#pragma once

#include "accel/packet.h"

// Promises that the next loop's rounds touch different memory, so that they may run at once.
#ifdef __clang__
#define NESTRAY_LANE_LOOP _Pragma("clang loop vectorize(assume_safety)")
#else
#define NESTRAY_LANE_LOOP _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif
// Marks the lambda that is a loop's body.
#define NESTRAY_LANE_CODE __attribute__((always_inline))

namespace nr {

constexpr bool has_any(LaneMask lanes, std::size_t first, std::size_t count) {
  return (lanes >> first & ((LaneMask{1} << count) - 1)) != 0;
}

/// `lane_bit` as a table, which SIMD code can load from.
inline constexpr PerLane<LaneMask> kLaneBits = [] {
  PerLane<LaneMask> bits{};
  for (std::size_t i = 0; i < kLanes; ++i) {
    bits[i] = lane_bit(i);
  }
  return bits;
}();

/// Calls `work(lane)` for each of `lanes`, and for their idle neighbours too, whose results must do
/// no harm. `work` may return a bool, and this then returns those of `lanes` for which it was true.
template <class Work>
[[gnu::always_inline]] inline LaneMask for_lanes_inline(LaneMask lanes, Work work) {
  constexpr std::size_t kRun = 16;
  LaneMask chosen = 0;
  for (std::size_t first = 0; first < kLanes; first += kRun) {
    if (!has_any(lanes, first, kRun)) {
      continue;
    }
    NESTRAY_LANE_LOOP
    for (std::size_t i = 0; i < kRun; ++i) {
      if constexpr (std::is_void_v<decltype(work(first))>) {
        work(first + i);
      } else {
        chosen |= kLaneBits[first + i] & (work(first + i) ? ~LaneMask{0} : 0);
      }
    }
  }
  return chosen & lanes;
}

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2")]] LaneMask for_lanes_with_avx2(LaneMask lanes, Work work) {
  return for_lanes_inline(lanes, work);
}
#endif

/// The same, with the widest registers that this machine has and that pay.
template <class Work>
LaneMask for_lanes(LaneMask lanes, Work work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    return for_lanes_with_avx2(lanes, work);
  }
#endif
  return for_lanes_inline(lanes, work);
}

}  // namespace nr
