#include "assets/mtl.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "base/read_file.h"
#include "base/text.h"

namespace nr {
namespace {

Color color_of(std::span<const double, 3> channels) {
  return {channels[0], channels[1], channels[2]};
}

Phong phong_of(const tinyobj::material_t& source) {
  // Illumination models 3 to 7 ask for traced reflections; 0 and 1 have no highlight.
  const bool is_mirror = source.illum >= 3 && source.illum <= 7;
  const double opacity = std::clamp(source.dissolve, 0.0, 1.0);
  Phong phong;
  phong.diffuse = opacity * color_of(source.diffuse);
  phong.specular = source.shininess > 0 && source.illum != 1 ? color_of(source.specular) : Color{};
  phong.exponent = std::max(source.shininess, 1.0);
  phong.emissive = color_of(source.emission);
  phong.reflective = is_mirror ? color_of(source.specular) : Color{};
  phong.transparent = grey(1 - opacity);
  phong.refraction_index = source.ior > 0 ? source.ior : 1;
  return phong;
}

/// In the format a colour of one number is a grey, and a texture with no colour shows as it is.
/// tinyobjloader makes the first a red, and darkens the second.
std::string with_colors_spelt_out(std::string_view text) {
  std::istringstream lines{std::string(text)};
  std::string spelt;
  for (std::string line; std::getline(lines, line);) {
    std::string keyword;
    std::string first;
    std::string second;
    std::istringstream(line) >> keyword >> first >> second;
    const bool is_grey =
        keyword.size() == 2 && keyword[0] == 'K' && parse_number(first) && !parse_number(second);
    spelt += is_grey ? fmt::format("{0} {1} {1} {1}", keyword, first) : line;
    spelt += keyword == "newmtl" ? "\nKd 1 1 1\n" : "\n";
  }
  return spelt;
}

/// The names on a `mtllib` line: one with spaces in it if there is such a file, or else several.
std::vector<Span> library_names(const Span& line) {
  const std::string_view text = line.text();
  if (find_file(text, line.file->path())) {
    return {line};
  }
  std::vector<Span> names;
  const std::string lower = lower_case(text);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(lower.find(".mtl ", start), text.size() - 4) + 4;
    names.push_back({line.file, line.offset + static_cast<std::uint32_t>(start),
                     static_cast<std::uint32_t>(end - start)});
    start = text.find_first_not_of(" \t", end);
  }
  return names;
}

class LibraryReader {
 public:
  LibraryReader(Encoding encoding, Files& files, Diagnostics& warnings)
      : encoding_(encoding), files_(files), warnings_(warnings) {}

  void read(const Span& name, std::map<std::string, MaterialPtr>& materials) {
    const auto path = files_.find(name.text(), name, Severity::Warning, warnings_);
    if (!path) {
      return;
    }
    try {
      read(*sources_.emplace_back(files_.read_text(*path)), materials);
    } catch (const Failure& failure) {
      warnings_.warning(name, failure.reason());
    }
  }

 private:
  void read(const SourceFile& file, std::map<std::string, MaterialPtr>& materials) {
    std::istringstream stream(with_colors_spelt_out(file.text()));
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&indices, &parsed, &stream, nullptr, nullptr);
    for (const tinyobj::material_t& source : parsed) {
      Phong phong = phong_of(source);
      phong.texture = texture_of(source.diffuse_texname, file);
      if (phong.texture && is_black(color_of(source.diffuse))) {
        phong.diffuse = grey(1) + -1 * phong.transparent;
      }
      const std::string name(trimmed(source.name));
      materials.emplace(name, make_material(phong, name));
    }
  }

  std::shared_ptr<const Texture> texture_of(const std::string& name, const SourceFile& file) {
    const std::size_t offset = file.text().find(name);
    if (name.empty() || offset == std::string_view::npos) {
      return nullptr;
    }
    const Span span{&file, static_cast<std::uint32_t>(offset),
                    static_cast<std::uint32_t>(name.size())};
    try {
      const auto path = files_.find(name, span, Severity::Warning, warnings_);
      return path ? files_.read_texture(*path, encoding_) : nullptr;
    } catch (const Failure& failure) {
      warnings_.warning(span, failure.reason());
      return nullptr;
    }
  }

  Encoding encoding_;
  Files& files_;
  Diagnostics& warnings_;
  // Diagnostics tells places apart by their file's address.
  std::vector<std::shared_ptr<const SourceFile>> sources_;
};

}  // namespace

std::map<std::string, MaterialPtr> read_mtl_libraries(const std::vector<Span>& libraries,
                                                      Encoding encoding, Files& files,
                                                      Diagnostics& warnings) {
  std::map<std::string, MaterialPtr> materials;
  LibraryReader reader(encoding, files, warnings);
  for (const Span& line : libraries) {
    for (const Span& name : library_names(line)) {
      reader.read(name, materials);
    }
  }
  return materials;
}

}  // namespace nr
