#include "assets/mtl.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "assets/mtl_text.h"
#include "base/read_file.h"
#include "base/text.h"

namespace nr {
namespace {

Color color_of(std::span<const double, 3> channels) {
  return {channels[0], channels[1], channels[2]};
}

/// Illumination models 4, 6 and 7 are glass. Under the others light goes straight through.
bool is_glass(const tinyobj::material_t& source) {
  return source.illum == 4 || source.illum == 6 || source.illum == 7;
}

Color transparency_of(const tinyobj::material_t& source) {
  const Color filter = color_of(source.transmittance);
  if (source.dissolve < 1 || filter.r < 0 || !is_glass(source)) {
    return grey(1 - std::clamp(source.dissolve, 0.0, 1.0));
  }
  // Maya calls every material model 4, and writes its opacity as the filter.
  return source.illum == 4 ? grey(1) - filter : filter;
}

Phong phong_of(const tinyobj::material_t& source, std::shared_ptr<const Texture> texture) {
  const tinyobj::texture_option_t& options = source.diffuse_texopt;
  Phong phong;
  phong.transparent = transparency_of(source);
  // Maya also writes a black colour beside a texture.
  const Color diffuse = !source.diffuse_texname.empty() && is_black(color_of(source.diffuse))
                            ? grey(1)
                            : color_of(source.diffuse);
  phong.diffuse = (grey(1) - phong.transparent) * diffuse;
  phong.specular = source.shininess > 0 && source.illum != 1 ? color_of(source.specular) : Color{};
  phong.exponent = std::max(source.shininess, 1.0);
  phong.emissive = color_of(source.emission);
  const bool is_mirror =
      source.illum == 3 || source.illum == 5 || (is_glass(source) && !is_black(phong.transparent));
  phong.reflective = is_mirror ? color_of(source.specular) : Color{};
  phong.refraction_index = is_glass(source) && source.ior > 0 ? source.ior : 1;
  phong.texture = std::move(texture);
  phong.mapping = {{options.scale[0], options.scale[1]},
                   {options.origin_offset[0], options.origin_offset[1]},
                   {!options.clamp, !options.clamp},
                   options.brightness,
                   options.contrast};
  return phong;
}

Span first_mention(const std::string& name, const SourceFile& file) {
  const std::size_t offset = file.text().find(name);
  return offset == std::string_view::npos ? Span{&file, 0, 0}
                                          : Span{&file, static_cast<std::uint32_t>(offset),
                                                 static_cast<std::uint32_t>(name.size())};
}

/// The names on a `mtllib` line: one with spaces in it if there is such a file, or else several.
std::vector<Span> library_names(const Span& line) {
  const std::string_view text = line.text();
  if (text.size() > 2 && text.starts_with('"') && text.find('"', 1) == text.size() - 1) {
    return {{line.file, line.offset + 1, line.length - 2}};
  }
  if (text.size() < 4 || find_file(text, line.file->path())) {
    return {line};
  }
  std::vector<Span> names;
  const std::string lower = lower_case(text);
  for (std::size_t start = 0; start < text.size() && text[start] != '#';) {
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
    const RewordedMtl reworded = reworded_mtl(file, warnings_);
    std::istringstream stream(reworded.text);
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&indices, &parsed, &stream, nullptr, nullptr);
    for (const tinyobj::material_t& source : parsed) {
      const Phong phong = phong_of(source, texture_of(source.diffuse_texname, file));
      const std::string name =
          source.name.empty() ? "" : reworded.names.at(std::stoul(source.name));
      if (phong.transparent == grey(1) && phong.refraction_index == 1 &&
          is_black(phong.reflective)) {
        warnings_.warning(first_mention("newmtl " + name, file),
                          fmt::format("the material {} is wholly transparent, so its faces cannot "
                                      "be seen; 'd 1' makes it opaque",
                                      quote(name)));
      }
      const MaterialPtr material = make_material(phong, name);
      materials.insert_or_assign(name, material);
      materials.emplace(trimmed(name.substr(0, name.find(" #"))),
                        material);  // It may be a comment.
    }
  }

  std::shared_ptr<const Texture> texture_of(const std::string& name, const SourceFile& file) {
    if (name.empty()) {
      return nullptr;
    }
    const Span span = first_mention(name, file);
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
