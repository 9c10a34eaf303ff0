#include "formats/gltf/compression/compression.h"

#include "base/system/companion.h"
#include "formats/gltf/compression/decoders.h"

namespace nr {
namespace {

template <class Entry>
Entry* decoder(const GltfDocument& document, const std::string& name, std::string_view package) {
  void* entry = companion_symbol("nestray_" + name, ("nestray_decode_" + name).c_str());
  if (entry == nullptr) {
    document.refuse(
        "it", fmt::format("is compressed with {}, and {}", name, built_without("that", package)));
  }
  return reinterpret_cast<Entry*>(entry);
}

/// Points a view at a new buffer that holds these bytes.
void give_bytes(std::vector<unsigned char> bytes, tinygltf::BufferView& view,
                tinygltf::Model& parsed) {
  view.buffer = static_cast<int>(parsed.buffers.size());
  view.byteOffset = 0;
  view.byteLength = bytes.size();
  parsed.buffers.emplace_back().data = std::move(bytes);
}

void decode_meshopt_view(std::size_t index, GltfDocument& document, tinygltf::Model& parsed) {
  tinygltf::BufferView& view = parsed.bufferViews[index];
  const auto member = [&](const char* name) -> const tinygltf::Value& {
    return extension_member(view.extensions, "EXT_meshopt_compression", name);
  };
  if (!member("buffer").IsNumber()) {
    return;
  }
  const auto size = [&](const char* name) {
    return static_cast<std::size_t>(std::clamp(number_or(member(name), 0), 0.0, 0x1p32));
  };
  const std::string where = gltf_place("bufferViews", index);
  view.buffer = index_from(member("buffer"));
  view.byteOffset = size("byteOffset");
  view.byteLength = size("byteLength");
  const MeshoptView packed{document.view(static_cast<int>(index), where), size("count"),
                           size("byteStride"), member("mode").Get<std::string>(),
                           member("filter").Get<std::string>()};
  document.count_numbers(
      static_cast<double>(packed.count) * static_cast<double>(packed.stride) / sizeof(double),
      where);
  std::vector<unsigned char> bytes(packed.count * packed.stride);
  if (!decoder<decltype(nestray_decode_meshopt)>(document, "meshopt", "libmeshoptimizer-dev")(
          packed, bytes.data())) {
    document.refuse(where, "has damaged meshopt data");
  }
  give_bytes(std::move(bytes), view, parsed);
}

/// Returns the index of a new accessor, which is like the given one but for its numbers.
int add_draco_accessor(tinygltf::Accessor accessor, const DracoAttribute& attribute,
                       tinygltf::Model& parsed) {
  accessor.bufferView = static_cast<int>(parsed.bufferViews.size());
  accessor.byteOffset = 0;
  accessor.componentType = attribute.component;
  accessor.count = attribute.bytes.size() / std::max<std::size_t>(attribute.stride, 1);
  tinygltf::BufferView& view = parsed.bufferViews.emplace_back();
  view.byteStride = attribute.stride;
  give_bytes(attribute.bytes, view, parsed);
  parsed.accessors.push_back(std::move(accessor));
  return static_cast<int>(parsed.accessors.size()) - 1;
}

void decode_draco_primitive(tinygltf::Primitive& primitive, const std::string& where,
                            GltfDocument& document, tinygltf::Model& parsed) {
  const std::string extension = "KHR_draco_mesh_compression";
  if (!primitive.extensions.contains(extension)) {
    return;
  }
  DracoMesh mesh;
  decoder<decltype(nestray_decode_draco)>(document, "draco", "libdraco-dev")(
      document.view(index_from(extension_member(primitive.extensions, extension, "bufferView")),
                    where),
      mesh);
  if (!mesh.fault.empty()) {
    document.refuse(where, "has damaged Draco data; " + mesh.fault);
  }
  tinygltf::Accessor scalars;
  scalars.type = TINYGLTF_TYPE_SCALAR;
  primitive.indices = add_draco_accessor(scalars, mesh.indices, parsed);
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  const tinygltf::Value& ids = extension_member(primitive.extensions, extension, "attributes");
  for (auto& [name, accessor] : primitive.attributes) {
    if (!ids.Has(name)) {
      continue;
    }
    const auto found = mesh.attributes.find(static_cast<std::uint32_t>(index_from(ids.Get(name))));
    if (found == mesh.attributes.end()) {
      document.refuse(where, "has no " + name + " in its Draco data");
    }
    accessor = add_draco_accessor(document.item_of(parsed.accessors, "accessors", accessor, where),
                                  found->second, parsed);
  }
}

}  // namespace

void decompress_gltf(GltfDocument& document, tinygltf::Model& parsed) {
  for (std::size_t i = 0; i < parsed.bufferViews.size(); ++i) {
    decode_meshopt_view(i, document, parsed);
  }
  for (std::size_t mesh = 0; mesh < parsed.meshes.size(); ++mesh) {
    for (std::size_t i = 0; i < parsed.meshes[mesh].primitives.size(); ++i) {
      decode_draco_primitive(parsed.meshes[mesh].primitives[i],
                             fmt::format("meshes[{}].primitives[{}]", mesh, i), document, parsed);
    }
  }
}

}  // namespace nr
