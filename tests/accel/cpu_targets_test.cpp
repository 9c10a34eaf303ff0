#if defined(__x86_64__)

#include <fstream>

#include "accel/traverse/kernel.h"
#include "support/catch.h"

namespace nr::test {

TEST_CASE("accel: the kernels on offer are those whose features Linux lists") {
  std::ifstream file("/proc/cpuinfo");
  std::string flags;
  while (std::getline(file, flags) && !flags.starts_with("flags")) {
  }
  if (available_kernels().size() == 1) {
    return;  // It was built without NESTRAY_ALL_SIMD.
  }
  const auto [name, feature] = GENERATE(table<std::string, std::string>(
      {{"SSE4", " sse4_2"}, {"AVX2", " avx2"}, {"AVX3", " avx512bw"}}));
  bool is_offered = false;
  for (const Kernel& kernel : available_kernels()) {
    is_offered |= kernel.name == name;
  }
  CHECK(is_offered == (flags.find(feature) != std::string::npos));
}

}  // namespace nr::test

#endif
