// Holds a glTF file as tinygltf parses it, and checks each access, which tinygltf seldom does.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <span>

#include "animation/keys/keys.h"
#include "formats/files.h"

namespace nr {

class GltfDocument {
 public:
  GltfDocument(std::filesystem::path path, Files& files);

  const tinygltf::Model& parsed() const { return parsed_; }
  const std::filesystem::path& path() const { return path_; }

  /// `where` is a place in the JSON, such as "nodes[3]".
  [[noreturn]] void refuse(const std::string& where, const std::string& fault) const;
  void warn(const std::string& where, const std::string& fault);
  std::vector<Diagnostic> take_warnings() { return std::move(warnings_); }

  /// Checks the index that `where` gives into the list named `kind`.
  template <class List>
  std::size_t index_in(const List& list, std::string_view kind, int index,
                       const std::string& where) const {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
      refuse(where, fmt::format("names {}[{}], but the file has {}", kind, index, list.size()));
    }
    return static_cast<std::size_t>(index);
  }
  template <class List>
  const auto& item_of(const List& list, std::string_view kind, int index,
                      const std::string& where) const {
    return list[index_in(list, kind, index, where)];
  }

  std::span<const unsigned char> view(int index, const std::string& where) const;

  /// Counts numbers against the model's limit. Call it before allocating them.
  void count_numbers(double count, const std::string& where);

 private:
  void parse(std::string_view file, Files& files);

  std::filesystem::path path_;
  tinygltf::Model parsed_;
  std::vector<Diagnostic> warnings_;
  double numbers_ = 0;
};

inline std::string gltf_place(std::string_view list, std::size_t index) {
  return fmt::format("{}[{}]", list, index);
}

/// Returns a member of an extension, or a null value.
const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions,
                                        const std::string& extension, const std::string& member);
double number_or(const tinygltf::Value& value, double otherwise);
/// Returns -1 for a value that is no index.
int index_from(const tinygltf::Value& value);

}  // namespace nr
