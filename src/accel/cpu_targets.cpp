// The two functions that the kernel needs of Highway's shared library. With these here that library
// is not loaded, which spares every process the 4 ms in which it calibrates a timer.
#if defined(NESTRAY_FINDS_CPU_TARGETS) && defined(__x86_64__)

#include <hwy/targets.h>

namespace hwy {

/// The features are those that Highway compiles each target for, less F16C: clang 14 cannot ask for
/// it, and it is older than AVX2.
std::int64_t SupportedTargets() {
  __builtin_cpu_init();
  const bool has_sse4 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
                        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                        __builtin_cpu_supports("aes");
  const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") &&
                        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                        __builtin_cpu_supports("fma");
  const bool has_avx3 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
  return HWY_SCALAR | HWY_EMU128 | (has_sse4 ? HWY_SSE4 : 0) | (has_avx2 ? HWY_AVX2 : 0) |
         (has_avx3 ? HWY_AVX3 : 0);
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

}  // namespace hwy

#endif
