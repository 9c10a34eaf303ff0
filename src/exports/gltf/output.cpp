#include "exports/gltf/output.h"

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

/// A name that is not UTF-8 gets replacement characters.
std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Number>
std::string_view bytes_of(std::span<const Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

std::string glb_word_of(std::size_t number) {
  if (number > UINT32_MAX) {
    fail("a .glb file holds at most 4 GB, and this scene takes more");
  }
  const auto word = static_cast<std::uint32_t>(number);
  return std::string(bytes_of(std::span(&word, 1)));
}

void pad_to_words(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

}  // namespace

void check_fits_float(double number) {
  if (!(std::abs(number) <= std::numeric_limits<float>::max())) {
    fail("glTF's numbers end at 3.4e38, and this scene has a larger one");
  }
}

std::size_t GltfOutput::add(const std::string& list, Json item) {
  Json& items = root_[Json::json_pointer(list)];
  items.push_back(std::move(item));
  return items.size() - 1;
}

std::size_t GltfOutput::add_once(const std::string& list, Json item) {
  const auto [known, is_new] = known_.try_emplace(list + json_text(item));
  return known->second = is_new ? add(list, std::move(item)) : known->second;
}

std::size_t GltfOutput::count(const std::string& list) const {
  const Json::json_pointer pointer(list);
  return root_.contains(pointer) ? root_.at(pointer).size() : 0;
}

Json& GltfOutput::extension(Json& owner, const std::string& name, bool is_required) {
  used_.insert(name);
  if (is_required) {
    required_.insert(name);
  }
  Json& object = owner["extensions"][name];
  return object = object.is_null() ? Json::object() : object;
}

std::size_t GltfOutput::add_view(std::string_view bytes, Target target) {
  const std::size_t hash = std::hash<std::string_view>()(bytes) + static_cast<std::size_t>(target);
  for (auto [at, end] = views_by_hash_.equal_range(hash); at != end; ++at) {
    const Json& view = root_["bufferViews"][at->second];
    if (std::string_view(buffer_).substr(view["byteOffset"], view["byteLength"]) == bytes) {
      return at->second;
    }
  }
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target != Target::Other) {
    view["target"] = static_cast<int>(target);
  }
  buffer_ += bytes;
  pad_to_words(buffer_, '\0');
  return views_by_hash_.emplace(hash, add("/bufferViews", std::move(view)))->second;
}

std::size_t GltfOutput::add_accessor(std::span<const float> numbers, std::size_t width,
                                     Target target) {
  constexpr int kFloat = 5126;
  std::vector<float> least(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(width));
  std::vector<float> most = least;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    check_fits_float(numbers[i]);
    least[i % width] = std::min(least[i % width], numbers[i]);
    most[i % width] = std::max(most[i % width], numbers[i]);
  }
  return add_once("/accessors", {{"bufferView", add_view(bytes_of(numbers), target)},
                                 {"componentType", kFloat},
                                 {"count", numbers.size() / width},
                                 {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)},
                                 {"min", least},
                                 {"max", most}});
}

std::size_t GltfOutput::add_indices(std::span<const std::uint32_t> indices) {
  constexpr int kUnsignedInt = 5125;
  return add_once("/accessors", {{"bufferView", add_view(bytes_of(indices), Target::Indices)},
                                 {"componentType", kUnsignedInt},
                                 {"count", indices.size()},
                                 {"type", "SCALAR"}});
}

std::string GltfOutput::finish(bool is_binary) {
  root_["asset"] = {{"version", "2.0"}, {"generator", "nestray " NESTRAY_VERSION}};
  root_["scene"] = 0;
  for (const auto& [list, names] :
       {std::pair("extensionsUsed", &used_), std::pair("extensionsRequired", &required_)}) {
    if (!names->empty()) {
      root_[list] = *names;
    }
  }
  if (!buffer_.empty()) {
    root_["buffers"][0]["byteLength"] = buffer_.size();
    if (!is_binary) {
      root_["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64(buffer_);
    }
  }
  std::string json = json_text(root_);
  if (!is_binary) {
    return json + '\n';
  }
  constexpr std::size_t kHeaderBytes = 12;
  pad_to_words(json, ' ');
  std::string chunks = glb_word_of(json.size()) + "JSON" + json;
  if (!buffer_.empty()) {
    chunks += glb_word_of(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
  }
  return "glTF" + glb_word_of(2) + glb_word_of(kHeaderBytes + chunks.size()) + chunks;
}

}  // namespace nr
