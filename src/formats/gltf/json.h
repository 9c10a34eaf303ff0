// Rewrites valid glTF that tinygltf would refuse or misread into the form that it expects.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace nr {

struct NormalizedGltf {
  std::string json;
  /// Lists the `byteLength` of each buffer that is a file. The file may be longer (3.6.1.1).
  std::deque<std::size_t> file_buffer_lengths;
};

/// Text that is not JSON comes back unchanged, for tinygltf to report.
NormalizedGltf normalize_gltf(std::string_view json);

}  // namespace nr
