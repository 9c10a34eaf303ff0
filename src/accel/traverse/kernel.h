// The traversal, compiled for each SIMD target and chosen at run time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nr {

struct Aggregate;
struct Workspace;

struct Kernel {
  std::string name;  ///< The SIMD target's, such as "AVX2".
  // Each traces the packet that the workspace's hits were started with.
  void (*find_closest)(const Aggregate& top, Workspace& workspace);
  void (*find_any)(const Aggregate& top, Workspace& workspace);
};

/// Those that this machine can run, the fastest first.
const std::vector<Kernel>& available_kernels();

/// Ignores letter case. An empty name is the fastest. Fails if this machine has none of that name.
const Kernel& find_kernel(std::string_view name);

}  // namespace nr
