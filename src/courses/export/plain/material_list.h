#pragma once

#include <map>
#include <string>
#include <vector>

#include "courses/export/geometry/expansion.h"
#include "courses/export/translation.h"

namespace nr {

/// This says what the scene's own materials do with light.
struct Optics {
  bool has_mirror = false;
  bool has_glass = false;
};

/// The Materials block, which grows as shapes ask for their materials. It holds each only once.
class MaterialList {
 public:
  explicit MaterialList(const Translation& translation) : translation_(translation) {}

  /// Whether the course can show its picture, on a mesh with texture coordinates.
  bool keeps_texture(const Paint& paint) const;
  /// `has_uvs` says whether the shape is written as such a mesh.
  std::size_t index_of(const Paint& paint, bool has_uvs, const Span& used_at);

  const Optics& optics() const { return optics_; }
  std::vector<std::string> release() { return std::move(lines_); }

 private:
  std::string line_of(const Paint& paint, bool has_uvs, const Span& at);
  std::string textured_line(const Material& material, const Span& at);
  std::string pattern_line(const Pattern& pattern, const Paint& paint, const Span& at);
  std::string veined_line(const Paint& paint, const Span& at) const;
  std::string averaged_line(const Material& material, const Span& at) const;

  const Translation& translation_;
  Optics optics_;
  std::vector<std::string> lines_;
  std::map<std::string, std::size_t> by_line_;
  std::map<std::tuple<const Material*, std::array<double, 16>, bool>, std::size_t> by_paint_;
  /// By the picture, and the numbers that are multiplied into it.
  std::map<std::pair<const Texture*, std::array<double, 5>>, std::string> texture_paths_;
};

}  // namespace nr
