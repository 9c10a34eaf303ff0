#include "formats/cube_faces.h"

#include <fmt/format.h>

#include "base/system/parallel.h"
#include "base/text.h"
#include "image/codecs/decode.h"

namespace nr {
namespace {

constexpr std::array<std::string_view, 9> kPictureEndings{"png", "bmp", "jpg", "jpeg", "tga",
                                                          "ppm", "hdr", "exr", "pfm"};

std::optional<FoundFile> find_face(std::string_view folder, std::string_view face,
                                   const std::filesystem::path& named_in) {
  for (const std::string_view ending : kPictureEndings) {
    std::optional<FoundFile> found =
        find_file(fmt::format("{}/{}.{}", folder, face, ending), named_in);
    if (found && !found->by_name_alone) {
      return found;
    }
  }
  return std::nullopt;
}

/// Returns the last part of a folder's path, which may have been written on another machine.
std::string_view bare_name_of(std::string_view folder) {
  folder = folder.substr(0, folder.find_last_not_of("/\\") + 1);
  return folder.substr(folder.find_last_of("/\\") + 1);
}

}  // namespace

std::vector<FoundFile> find_cube_faces(std::string_view written,
                                       const std::filesystem::path& named_in) {
  const auto has_a_face = [&](std::string_view folder) {
    return std::any_of(kCubeFaces.begin(), kCubeFaces.end(), [&](std::string_view face) {
      return find_face(folder, face, named_in).has_value();
    });
  };
  const bool by_name_alone = !has_a_face(written);
  std::vector<FoundFile> faces;
  for (const std::string_view face : kCubeFaces) {
    const auto found = find_face(by_name_alone ? bare_name_of(written) : written, face, named_in);
    if (!found) {
      break;
    }
    faces.push_back({found->path, by_name_alone});
  }
  return faces;
}

CubeMap read_cube_map(std::string_view written, const Span& folder, Encoding encoding, Files& files,
                      Diagnostics& warnings) {
  const std::vector<FoundFile> found = find_cube_faces(written, folder.file->path());
  if (found.size() < kCubeFaces.size()) {
    fail(folder,
         fmt::format("cannot find the face '{}' in the folder {}; a cube map is six pictures "
                     "named right, left, up, down, front and back, as in right.png",
                     kCubeFaces[found.size()], quote(written)));
  }
  if (found.front().by_name_alone) {
    warnings.warning(
        folder, fmt::format("there is no folder {}; using {}, of the same name", quote(written),
                            quote(found.front().path.parent_path().string())));
  }
  for (const FoundFile& face : found) {
    files.remember(face.path);
  }
  CubeMap map{std::vector<Picture>(found.size(), Picture(1, 1)), encoding};
  parallel_each(found.size(), [&](std::size_t i) { map.faces[i] = read_picture(found[i].path); });
  return map;
}

}  // namespace nr
