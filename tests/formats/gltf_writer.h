// Small glTF files for tests. The usual one is a triangle in the xy plane, under the node "a".
#pragma once

#include <cstring>
#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace nr::test {

class GltfWriter : public Sandbox {
 public:
  static constexpr int kByte = 5121;
  static constexpr int kShort = 5122;
  static constexpr int kFloat = 5126;

  nlohmann::json json = nlohmann::json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "a", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");

  GltfWriter() { floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

  template <class Number>
  std::size_t view(const std::vector<Number>& numbers) {
    const std::size_t size = numbers.size() * sizeof(Number);
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", data_.size()}, {"byteLength", size}});
    data_.append(reinterpret_cast<const char*>(numbers.data()), size);
    data_.resize((data_.size() + 3) / 4 * 4);
    return json["bufferViews"].size() - 1;
  }

  template <class Number>
  std::size_t accessor(const std::string& type, int component, const std::vector<Number>& numbers) {
    const std::size_t width = type == "SCALAR" ? 1 : static_cast<std::size_t>(type.back() - '0');
    const std::size_t index = view(numbers);
    json["accessors"].push_back({{"bufferView", index},
                                 {"componentType", component},
                                 {"type", type},
                                 {"count", numbers.size() / (type == "MAT4" ? 16 : width)}});
    return json["accessors"].size() - 1;
  }
  std::size_t floats(const std::string& type, const std::vector<float>& numbers) {
    return accessor(type, kFloat, numbers);
  }
  std::size_t bytes(const std::string& type, const std::vector<std::uint8_t>& numbers) {
    return accessor(type, kByte, numbers);
  }

  /// A Model block for it.
  std::string block(const std::string& fields = "") {
    nlohmann::json whole = json;
    if (!whole.contains("buffers")) {
      whole["buffers"] = {{{"uri", "my%20data.bin"}, {"byteLength", data_.size()}}};
    }
    write("my data.bin", data_);
    return "Model { file \"" + write("m.gltf", whole.dump()).string() + "\" " + fields + " }\n";
  }

  std::string glb() const {
    nlohmann::json whole = json;
    whole["buffers"] = {{{"byteLength", data_.size()}}};
    std::string text = whole.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t number) {
      const auto narrow = static_cast<std::uint32_t>(number);
      return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
    };
    return "glTF" + word(2) + word(28 + text.size() + data_.size()) + word(text.size()) + "JSON" +
           text + word(data_.size()) + std::string("BIN\0", 4) + data_;
  }

 private:
  std::string data_;
};

}  // namespace nr::test
