// The entries of the companion modules that hold Draco's and meshoptimizer's decoders.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nr {

struct DracoAttribute {
  int component = 0;  ///< This is a glTF componentType.
  std::size_t stride = 0;
  std::vector<unsigned char> bytes;
};

struct DracoMesh {
  std::string fault;
  std::size_t points = 0;
  DracoAttribute indices;
  std::map<std::uint32_t, DracoAttribute> attributes;  ///< Draco's unique id is the key.
};

/// These are the members of a bufferView's EXT_meshopt_compression.
struct MeshoptView {
  std::span<const unsigned char> bytes;
  std::size_t count = 0;
  std::size_t stride = 0;
  std::string_view mode;
  std::string_view filter;
};

extern "C" {
void nestray_decode_draco(std::span<const unsigned char> bytes, DracoMesh& decoded);
/// `decoded` has room for the view's items. Returns false if the view is not valid.
bool nestray_decode_meshopt(const MeshoptView& view, unsigned char* decoded);
}

}  // namespace nr
