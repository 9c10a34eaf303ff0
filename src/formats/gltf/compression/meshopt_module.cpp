#include <meshoptimizer.h>

#include "formats/gltf/compression/decoders.h"

namespace nr {

// The library asserts the strides that the extension allows, so they are checked first.
bool nestray_decode_meshopt(const MeshoptView& view, unsigned char* decoded) {
  const auto& [bytes, count, stride, mode, filter] = view;
  const bool holds_indices = stride == 2 || stride == 4;
  if (mode == "TRIANGLES") {
    return holds_indices && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(decoded, count, stride, bytes.data(), bytes.size()) == 0;
  }
  if (mode == "INDICES") {
    return holds_indices &&
           meshopt_decodeIndexSequence(decoded, count, stride, bytes.data(), bytes.size()) == 0;
  }
  if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256 ||
      meshopt_decodeVertexBuffer(decoded, count, stride, bytes.data(), bytes.size()) != 0) {
    return false;
  }
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(decoded, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(decoded, count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(decoded, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

}  // namespace nr
