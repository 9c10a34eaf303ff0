#include "formats/mtl/mtl.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/files/read.h"
#include "base/text.h"
#include "formats/mtl/look.h"

namespace nr {
namespace {

/// Splits a `mtllib` line into names, unless the whole line names a file.
std::vector<Span> library_names(const Span& line) {
  std::string text(line.text());
  blank_out_wide_spaces(text);
  if (text.size() > 2 && text.starts_with('"') && text.find('"', 1) == text.size() - 1) {
    return {{line.file, line.offset + 1, line.length - 2}};
  }
  if (text.size() < 4 || find_file(line.text(), line.file->path())) {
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
      : files_(files), warnings_(warnings), maps_(encoding, files, warnings) {}

  void read(const Span& name, std::map<std::string, MaterialPtr>& materials) {
    const auto path = files_.find(name.text(), name, Severity::Warning, warnings_);
    if (!path) {
      return;
    }
    try {
      // The format has the files searched in order, so a name that is known already stays.
      materials.merge(materials_in(*sources_.emplace_back(files_.read_text(*path))));
    } catch (const Failure& failure) {
      warnings_.warning(name, failure.reason());
    }
  }

 private:
  std::map<std::string, MaterialPtr> materials_in(const SourceFile& file) {
    const MtlText text = read_mtl_text(file, warnings_);
    std::map<std::string, MaterialPtr> materials;
    for (const MtlEntry& entry : text.entries) {
      const Phong phong = phong_of(entry, text.is_from_blender, maps_);
      const std::string& name = entry.name;
      if (phong.transparent == grey(1) && phong.refraction_index == 1 &&
          is_black(phong.reflective)) {
        warnings_.warning(entry.place,
                          fmt::format("the material {} is wholly transparent, so its faces cannot "
                                      "be seen; 'd 1' makes it opaque",
                                      quote(name)));
      }
      const MaterialPtr material = make_material(phong, name);
      materials.insert_or_assign(name, material);
      materials.emplace(trimmed(name.substr(0, name.find(" #"))),
                        material);  // What follows " #" may be a comment.
    }
    return materials;
  }

  Files& files_;
  Diagnostics& warnings_;
  MtlMaps maps_;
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
