#include <draco/compression/decode.h>

#include <cstring>

#include "formats/gltf/compression/decoders.h"

namespace nr {
namespace {

/// Both formats list their integers from signed bytes up to unsigned words.
int component_of(draco::DataType type) {
  constexpr int kByte = 5120;
  constexpr int kFloat = 5126;
  return type == draco::DT_FLOAT32  ? kFloat
         : type <= draco::DT_UINT32 ? kByte + type - draco::DT_INT8
                                    : 0;
}

}  // namespace

void nestray_decode_draco(std::span<const unsigned char> bytes, DracoMesh& decoded) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) {
    decoded.fault = "Draco says: " + result.status().error_msg_string();
    return;
  }
  const draco::Mesh& mesh = *result.value();
  decoded.points = mesh.num_points();
  constexpr std::size_t kFaceBytes = sizeof(draco::Mesh::Face);
  decoded.indices = {component_of(draco::DT_UINT32), kFaceBytes / 3,
                     std::vector<unsigned char>(kFaceBytes * mesh.num_faces())};
  for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
    const draco::Mesh::Face& corners = mesh.face(draco::FaceIndex(face));
    const std::array points{corners[0].value(), corners[1].value(), corners[2].value()};
    std::memcpy(&decoded.indices.bytes[kFaceBytes * face], points.data(), kFaceBytes);
  }
  for (int i = 0; i < mesh.num_attributes(); ++i) {
    const draco::PointAttribute& source = *mesh.attribute(i);
    const auto stride = static_cast<std::size_t>(source.byte_stride());
    DracoAttribute& attribute = decoded.attributes[source.unique_id()];
    attribute = {component_of(source.data_type()), stride,
                 std::vector<unsigned char>(stride * decoded.points)};
    for (std::uint32_t point = 0; point < decoded.points; ++point) {
      source.GetMappedValue(draco::PointIndex(point), &attribute.bytes[stride * point]);
    }
  }
}

}  // namespace nr
