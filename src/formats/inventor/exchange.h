// What the program nestray-inventor hands back to nestray, and how that travels as bytes. The two
// are built together, so the bytes are the values as they lie in memory.
#pragma once

#include <cstring>
#include <type_traits>

#include "animation/skeleton/model.h"
#include "base/diagnostic.h"

namespace nr {

using InventorPrimitive = std::variant<Sphere, Box, Cone, Disk>;

struct InventorGeometry {
  std::optional<InventorPrimitive> primitive;
  Mesh mesh;  ///< This is empty for a primitive.
  std::vector<MorphTarget> targets;
};

/// A picture is a file's, or is written out in the model.
struct InventorPicture {
  std::string path;
  std::optional<Place> named_at;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;  ///< Rows run from the top.
};

/// Its colours are as a screen shows them.
struct InventorFinish {
  Color diffuse;
  Color specular;
  Color emissive;
  double exponent = 0;
  double alpha = 1;
  bool is_unlit = false;
  bool has_vertex_colors = false;
  bool has_vertex_alpha = false;
  std::optional<std::size_t> picture;
  /// In VRML 2 a picture in colour replaces the diffuse colour, and a grey one is tinted by it.
  bool tints_only_grey = false;
  TextureMapping mapping;

  bool operator==(const InventorFinish&) const = default;
};

struct InventorMaterial {
  std::string name;
  InventorFinish finish;
};

struct InventorPart {
  std::size_t geometry = 0;
  std::optional<std::size_t> material;
};

struct InventorScene {
  std::vector<ModelNode> nodes;  ///< Each comes after its children.
  std::vector<std::size_t> roots;
  std::vector<std::vector<InventorPart>> meshes;
  std::vector<InventorGeometry> geometries;
  std::vector<InventorMaterial> materials;
  std::vector<InventorPicture> pictures;
  std::vector<ModelChannel> channels;
  std::vector<std::string> files_read;
  std::vector<std::string> files_missed;
  std::vector<Diagnostic> diagnostics;
};

/// Moves values to or from bytes. Each `members` below serves both directions.
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string bytes) : bytes_(std::move(bytes)), is_reading_(true) {}

  const std::string& bytes() const { return bytes_; }

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  template <class Value>
  void transfer(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      copy(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      std::size_t size = value.size();
      transfer(size);
      value.resize(size);
      for (auto& item : value) {
        transfer(item);
      }
    } else if constexpr (requires { value.has_value(); }) {
      bool has_value = value.has_value();
      transfer(has_value);
      if (has_value) {
        transfer(is_reading_ ? value.emplace() : *value);
      }
    } else {
      members(*this, value);
    }
  }

  void copy(void* place, std::size_t size) {
    if (!is_reading_) {
      bytes_.append(static_cast<const char*>(place), size);
      return;
    }
    if (size > bytes_.size() - next_) {
      fail("nestray-inventor belongs to another version of nestray; install nestray again");
    }
    std::memcpy(place, &bytes_[next_], size);
    next_ += size;
  }

  std::string bytes_;
  bool is_reading_ = false;
  std::size_t next_ = 0;
};

inline void members(Archive& archive, Place& place) {
  archive(place.file, place.line, place.column, place.before, place.marked, place.after);
}
inline void members(Archive& archive, Remark& remark) {
  archive(remark.place, remark.text);
}
inline void members(Archive& archive, Diagnostic& diagnostic) {
  archive(diagnostic.severity, diagnostic.remark, diagnostic.notes);
}
inline void members(Archive& archive, ModelNode& node) {
  archive(node.name, node.children, node.rest.place, node.matrix, node.mesh, node.camera,
          node.light);
}
inline void members(Archive& archive, ModelChannel& channel) {
  archive(channel.node, channel.property, channel.timeline.times, channel.timeline.interpolation,
          channel.timeline.loops, channel.width, channel.numbers);
}
inline void members(Archive& archive, MorphTarget& target) {
  archive(target.positions, target.normals);
}
inline void members(Archive& archive, Mesh& mesh) {
  archive(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.alphas, mesh.triangles,
          mesh.normal_corners, mesh.uv_corners);
}
inline void members(Archive& archive, InventorGeometry& geometry) {
  archive(geometry.primitive, geometry.mesh, geometry.targets);
}
inline void members(Archive& archive, InventorPicture& picture) {
  archive(picture.path, picture.named_at, picture.width, picture.height, picture.rgba);
}
inline void members(Archive& archive, InventorMaterial& material) {
  archive(material.name, material.finish);
}
inline void members(Archive& archive, InventorScene& scene) {
  archive(scene.nodes, scene.roots, scene.meshes, scene.geometries, scene.materials, scene.pictures,
          scene.channels, scene.files_read, scene.files_missed, scene.diagnostics);
}

}  // namespace nr
