// A glTF file in the making.
#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <unordered_map>

namespace nr {

using Json = nlohmann::json;

void check_fits_float(double number);

class GltfOutput {
 public:
  /// Adds an item to the list at a JSON pointer, such as "/nodes", and returns its index.
  std::size_t add(const std::string& list, Json item);
  /// Does the same, but returns the index of an equal item if there is one.
  std::size_t add_once(const std::string& list, Json item);
  std::size_t count(const std::string& list) const;

  /// Returns an extension's object in `owner`, and lists the extension as used.
  Json& extension(Json& owner, const std::string& name, bool is_required = false);

  /// Says whether a buffer view holds vertices, their indices, or anything else.
  enum class Target { Other = 0, Vertices = 34962, Indices = 34963 };
  /// Equal bytes share a view.
  std::size_t add_view(std::string_view bytes, Target target = Target::Other);
  /// Each item has `width` numbers.
  std::size_t add_accessor(std::span<const float> numbers, std::size_t width,
                           Target target = Target::Other);
  std::size_t add_indices(std::span<const std::uint32_t> indices);

  std::string finish(bool is_binary);

 private:
  Json root_ = Json::object();
  std::string buffer_;
  std::unordered_map<std::string, std::size_t> known_;
  std::unordered_multimap<std::size_t, std::size_t> views_by_hash_;
  std::set<std::string> used_;
  std::set<std::string> required_;
};

}  // namespace nr
