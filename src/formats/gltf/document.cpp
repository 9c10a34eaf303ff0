#include "formats/gltf/document.h"

#include <algorithm>
#include <cstring>

#include "base/limits.h"
#include "base/text.h"
#include "formats/gltf/compression/compression.h"
#include "formats/gltf/json.h"

namespace nr {
namespace {

bool is_supported(std::string_view extension) {
  constexpr std::array<std::string_view, 17> kSupported{"EXT_mesh_gpu_instancing",
                                                        "KHR_animation_pointer",
                                                        "KHR_lights_punctual",
                                                        "KHR_materials_emissive_strength",
                                                        "KHR_materials_ior",
                                                        "KHR_materials_transmission",
                                                        "KHR_materials_unlit",
                                                        "KHR_materials_volume",
                                                        "KHR_mesh_quantization",
                                                        "KHR_texture_transform",
                                                        "KHR_materials_clearcoat",
                                                        "KHR_materials_diffuse_transmission",
                                                        "KHR_materials_specular",
                                                        "KHR_xmp_json_ld",
                                                        "KHR_draco_mesh_compression",
                                                        "EXT_meshopt_compression",
                                                        "EXT_texture_webp"};
  return std::find(kSupported.begin(), kSupported.end(), extension) != kSupported.end();
}

/// tinygltf recurses over JSON values.
constexpr int kMostJsonDepth = 200;
/// The JSON of a .glb file starts at this byte.
constexpr std::size_t kJsonStart = 20;

int json_depth(std::string_view json) {
  int depth = 0;
  int deepest = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < json.size() && deepest <= kMostJsonDepth; ++i) {
    if (is_in_string) {
      is_in_string = json[i] != '"';
      i += json[i] == '\\' ? 1U : 0U;
    } else if (json[i] == '"') {
      is_in_string = true;
    } else if (json[i] == '[' || json[i] == '{') {
      deepest = std::max(deepest, ++depth);
    } else if (json[i] == ']' || json[i] == '}') {
      depth = std::max(depth - 1, 0);
    }
  }
  return deepest;
}

std::size_t glb_word(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  if (offset + sizeof word <= bytes.size()) {
    std::memcpy(&word, &bytes[offset], sizeof word);
  }
  return word;
}

/// A .glb file has a header of 12 bytes, and then chunks, each after its length and its type.
std::string_view json_in_glb(std::string_view bytes, const GltfDocument& document) {
  const std::size_t json_end = kJsonStart + glb_word(bytes, 12);
  const std::size_t data_end =
      json_end < bytes.size() ? json_end + 8 + glb_word(bytes, json_end) : 0;
  if (const std::size_t wanted = std::max({glb_word(bytes, 8), json_end, data_end});
      wanted > bytes.size()) {
    document.refuse("it", fmt::format("is cut short, at {} of its {} bytes", bytes.size(), wanted));
  }
  if (glb_word(bytes, 4) != 2) {
    document.refuse("it", fmt::format("is glTF {}; export it as glTF 2.0", glb_word(bytes, 4)));
  }
  return bytes.substr(kJsonStart, json_end - kJsonStart);
}

/// Returns the .glb file with its JSON chunk replaced, and padded to whole words.
std::string glb_with_json(std::string_view bytes, std::string json) {
  const auto word = [](std::size_t number) {
    const auto narrow = static_cast<std::uint32_t>(number);
    return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::size_t json_end = kJsonStart + glb_word(bytes, 12);
  const std::string_view rest =
      bytes.substr(json_end, std::max(glb_word(bytes, 8), json_end) - json_end);
  return fmt::format("{}{}{}{}{}{}", bytes.substr(0, 8),
                     word(kJsonStart + json.size() + rest.size()), word(json.size()),
                     bytes.substr(16, 4), json, rest);
}

/// Gives tinygltf the files that URIs name.
struct UriReader {
  const std::filesystem::path& model;
  Files& files;
  std::deque<std::size_t> buffer_lengths;  ///< tinygltf reads the buffers first, and in order.
  std::string fault = {};                  ///< This says why the latest file could not be read.

  std::optional<std::filesystem::path> find(const std::string& uri) {
    if (const std::size_t colon = uri.find(':');
        colon != std::string::npos && colon > 1 && colon < uri.find('/')) {
      fault = quote(uri) + " is neither a local file nor base64 data, and nothing is fetched";
      return std::nullopt;
    }
    if (const std::optional<FoundFile> found = find_file(uri, model)) {
      return found->path;
    }
    if (leads_outside_root(uri, model)) {
      fail(missing_file_message(uri, model));
    }
    files.expect(model.parent_path() / uri);
    fault = missing_file_message(uri, model);
    return std::nullopt;
  }

  std::optional<std::string> read(const std::string& uri) {
    const std::optional<std::filesystem::path> path = find(uri);
    if (!path) {
      return std::nullopt;
    }
    files.remember(*path);
    std::string bytes = read_bytes(*path);
    if (!buffer_lengths.empty()) {
      bytes.resize(std::min(bytes.size(), buffer_lengths.front()));
      buffer_lengths.pop_front();
    }
    return bytes;
  }
};

template <class Callbacks = tinygltf::FsCallbacks>
Callbacks callbacks_for(UriReader& reader) {
  Callbacks callbacks{};
  callbacks.user_data = &reader;
  callbacks.FileExists = [](const std::string&, void*) { return true; };
  callbacks.ExpandFilePath = [](const std::string& uri, void*) { return uri; };
  callbacks.WriteWholeFile = [](auto*, const auto&, const auto&, void*) { return false; };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*,
                               const std::string& uri, void* user) {
    const std::optional<std::string> bytes = static_cast<UriReader*>(user)->read(uri);
    if (bytes) {
      out->assign(bytes->begin(), bytes->end());
    }
    return bytes.has_value();
  };
  // Later versions of tinygltf ask for a size first, only to bound it, as read_bytes does.
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
      *size = 1;
      return true;
    };
  }
  return callbacks;
}

/// Pictures are decoded only if they are used. The range of one in a buffer is not checked yet.
bool keep_picture_file(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                       std::string* /*warning*/, int /*width*/, int /*height*/,
                       const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView == -1) {
    image->image.assign(bytes, bytes + size);
  }
  return true;
}

std::string one_line(std::string_view message) {
  if (message.starts_with("[json.")) {
    message.remove_prefix(std::min(message.find(']') + 2, message.size()));
  }
  std::string line(trimmed(message));
  std::replace(line.begin(), line.end(), '\n', ' ');
  return shortened(trimmed(line), 240);
}

}  // namespace

GltfDocument::GltfDocument(std::filesystem::path path, Files& files) : path_(std::move(path)) {
  files.remember(path_);
  std::string bytes = read_bytes(path_);
  parse(bytes.starts_with("glTF") ? bytes : decode_text(std::move(bytes), path_), files);
  if (!parsed_.asset.version.starts_with("2")) {
    refuse("it", "is glTF " + shortened(parsed_.asset.version, 20) + "; export it as glTF 2.0");
  }
  decompress_gltf(*this, parsed_);
}

void GltfDocument::parse(std::string_view file, Files& files) {
  const bool is_binary = file.starts_with("glTF");
  const std::string_view json = is_binary ? json_in_glb(file, *this) : file;
  if (json_depth(json) > kMostJsonDepth) {
    refuse("its JSON", fmt::format("nests more than {} deep", kMostJsonDepth));
  }
  NormalizedGltf normalized = normalize_gltf(json);
  const std::string bytes =
      is_binary ? glb_with_json(file, std::move(normalized.json)) : std::move(normalized.json);
  UriReader reader{path_, files, std::move(normalized.file_buffer_lengths)};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for(reader));
  loader.SetImageLoader(keep_picture_file, nullptr);
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  bool is_parsed = false;
  try {
    is_parsed =
        is_binary ? loader.LoadBinaryFromMemory(
                        &parsed_, &error, &warning,
                        reinterpret_cast<const unsigned char*>(bytes.data()), size)
                  : loader.LoadASCIIFromString(&parsed_, &error, &warning, bytes.data(), size, "");
  } catch (const std::out_of_range&) {
    error = "a buffer in it is empty";
  }
  // Extensions are checked first, since a missing one is the likeliest cause of any other fault.
  for (const std::string& name : parsed_.extensionsRequired) {
    if (!is_supported(name)) {
      refuse("it",
             fmt::format("requires the extension {}, which nestray lacks; export it without that",
                         quote(name)));
    }
  }
  if (!is_parsed && error.starts_with("File read error")) {
    refuse(gltf_place("buffers", parsed_.buffers.size()) + ":", reader.fault);
  }
  if (!is_parsed) {
    refuse("it", "is not valid glTF 2.0: " + one_line(error));
  }
  for (const std::string& name : parsed_.extensionsUsed) {
    if (!is_supported(name)) {
      warn("the extension " + quote(name), "is not read, so the model is drawn without it");
    }
  }
}

void GltfDocument::refuse(const std::string& where, const std::string& fault) const {
  fail(fmt::format("cannot read {}: {} {}", quote(path_.string()), where, fault));
}

void GltfDocument::warn(const std::string& where, const std::string& fault) {
  if (std::ssize(warnings_) < limits::kReportedWarnings) {
    warnings_.push_back(
        {Severity::Warning,
         {std::nullopt, fmt::format("in {}, {} {}", quote(path_.string()), where, fault)},
         {}});
  }
}

std::span<const unsigned char> GltfDocument::view(int index, const std::string& where) const {
  const std::size_t position = index_in(parsed_.bufferViews, "bufferViews", index, where);
  const tinygltf::BufferView& view = parsed_.bufferViews[position];
  const std::string own_place = gltf_place("bufferViews", position);
  const std::span<const unsigned char> data =
      item_of(parsed_.buffers, "buffers", view.buffer, own_place).data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    refuse(own_place, fmt::format("reaches past its buffer, which has {} bytes", data.size()));
  }
  return data.subspan(view.byteOffset, view.byteLength);
}

void GltfDocument::count_numbers(double count, const std::string& where) {
  numbers_ += count;
  if (exceeds(numbers_, Limit::ModelNumbers)) {
    refuse(where, "takes its count of numbers past " + limit_text(Limit::ModelNumbers));
  }
}

const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& member) {
  static const tinygltf::Value kNothing;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(member) ? found->second.Get(member)
                                                                : kNothing;
}

double number_or(const tinygltf::Value& value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

int index_from(const tinygltf::Value& value) {
  return value.IsInt() ? value.GetNumberAsInt() : -1;
}

}  // namespace nr
