#include "accel/traverse/kernel.h"

#include "base/diagnostic.h"
#include "base/text.h"

// Left out: targets too like another to be worth their compile time, and those whose vectors have
// no size at compile time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accel/traverse/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "accel/traverse/packet_walk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

void find_closest(const Aggregate& top, Workspace& workspace) {
  PacketWalk<Goal::Closest>(workspace).run(top);
}

void find_any(const Aggregate& top, Workspace& workspace) {
  PacketWalk<Goal::Any>(workspace).run(top);
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nr {
namespace {

HWY_EXPORT(find_closest);
HWY_EXPORT(find_any);

Kernel kernel_for(std::int64_t target) {
  std::size_t index = 0;
  if (std::size(HWY_DISPATCH_TABLE(find_any)) > 1) {
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    index = chosen.GetIndex();
  }
  // Highway has two names for plain C++, and which one it uses depends on the compiler.
  const bool is_plain = (target & (HWY_SCALAR | HWY_EMU128)) != 0;
  return {is_plain ? "Scalar" : hwy::TargetName(target), HWY_DISPATCH_TABLE(find_closest)[index],
          HWY_DISPATCH_TABLE(find_any)[index]};
}

std::vector<Kernel> list_kernels() {
  std::vector<Kernel> kernels;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    kernels.push_back(kernel_for(target));
  }
  return kernels;
}

}  // namespace

const std::vector<Kernel>& available_kernels() {
  static const std::vector<Kernel> kKernels = list_kernels();
  return kKernels;
}

const Kernel& find_kernel(std::string_view name) {
  std::vector<std::string> names;
  for (const Kernel& kernel : available_kernels()) {
    if (name.empty() || equal_ignoring_case(name, kernel.name)) {
      return kernel;
    }
    names.push_back(kernel.name);
  }
  fail("NESTRAY_SIMD is " + quote(name) + ", but this machine runs only " + listed(names));
}

}  // namespace nr
#endif
