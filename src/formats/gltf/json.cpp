#include "formats/gltf/json.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace nr {
namespace {

using Json = nlohmann::json;

/// tinygltf decodes a + in a URI as a space, which is right only in web forms.
std::string with_plus_escaped(const std::string& uri) {
  std::string escaped;
  for (const char letter : uri) {
    escaped += letter == '+' ? std::string("%2B") : std::string(1, letter);
  }
  return escaped;
}

/// An integer may be written as 3.0 or 3e0 (section 2.7). The caller has bounded the depth.
void normalize_values(Json& value) {
  constexpr double kLargestExact = 0x1p53;
  if (value.is_number_float()) {
    const auto number = value.get<double>();
    if (number == std::floor(number) && std::abs(number) <= kLargestExact) {
      value = static_cast<std::int64_t>(number);
    }
  } else if (value.is_structured()) {
    std::for_each(value.begin(), value.end(), normalize_values);
  }
  if (const auto uri = value.find("uri"); uri != value.end() && uri->is_string()) {
    auto& text = uri->get_ref<std::string&>();
    // tinygltf knows a short list of media types, and a picture is told by its bytes anyway.
    if (constexpr std::string_view kWebp = "data:image/webp"; text.starts_with(kWebp)) {
      text.replace(0, kWebp.size(), "data:application/octet-stream");
    }
    text = text.starts_with("data:") ? text : with_plus_escaped(text);
  }
}

void allow_padding(Json& buffer, NormalizedGltf& normalized) {
  const std::string uri = buffer.value("uri", "");
  const auto length = buffer.at("byteLength").get<std::size_t>();
  if (uri.starts_with("data:")) {
    const std::size_t digits = uri.find_last_not_of('=') - uri.find(',');
    buffer["byteLength"] = std::max(length, digits * 3 / 4);
  } else if (!uri.empty()) {
    normalized.file_buffer_lengths.push_back(length);
  }
}

/// KHR_animation_pointer can name a node's property, as a plain channel does. tinygltf silently
/// drops a channel with no node, so the others get one, and a warning later.
void resolve_pointer(Json& target) {
  constexpr std::string_view kNodes = "/nodes/";
  const std::string pointer =
      target.value(Json::json_pointer("/extensions/KHR_animation_pointer/pointer"), "");
  if (pointer.empty()) {
    return;
  }
  int node = 0;
  std::string_view path = pointer;
  if (path.starts_with(kNodes)) {
    const char* end = pointer.data() + pointer.size();
    const char* slash = std::from_chars(pointer.data() + kNodes.size(), end, node).ptr;
    path = slash != end ? std::string_view(slash + 1, end) : path;
  }
  target = {{"node", node}, {"path", path}};
}

/// tinygltf refuses the indices and the buffers that only stand for compressed data.
void hide_compressed_data(Json& root) {
  for (Json& mesh : root["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      if (primitive.contains(Json::json_pointer("/extensions/KHR_draco_mesh_compression"))) {
        primitive.erase("indices");
      }
    }
  }
  for (const Json& view : root["bufferViews"]) {
    const Json::json_pointer packed("/extensions/EXT_meshopt_compression/buffer");
    if (view.contains(packed) && view.at(packed) != view.at("buffer")) {
      Json& buffer = root["buffers"].at(view.at("buffer").get<std::size_t>());
      if (!buffer.contains("uri")) {
        buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
      }
    }
  }
}

}  // namespace

NormalizedGltf normalize_gltf(std::string_view json) {
  try {
    NormalizedGltf normalized;
    Json root = Json::parse(json);
    normalize_values(root);
    hide_compressed_data(root);
    for (Json& buffer : root["buffers"]) {
      allow_padding(buffer, normalized);
    }
    for (Json& animation : root["animations"]) {
      for (Json& channel : animation["channels"]) {
        resolve_pointer(channel.at("target"));
      }
    }
    normalized.json = root.dump();
    return normalized;
  } catch (const Json::exception&) {
    return {std::string(json), {}};
  }
}

}  // namespace nr
