#include "formats/file_kind.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text.h"

namespace nr {
namespace {

struct KnownEndings {
  std::string_view endings;  ///< Spaces separate the endings.
  FileKind kind;
  std::string_view advice;
};

constexpr std::array<KnownEndings, 9> kKnownEndings{{
    {".obj", FileKind::Mesh, "an OBJ mesh; use TriangleMesh { obj_file PATH }"},
    {".gltf .glb", FileKind::Model, "a glTF model; use Model { file PATH }"},
    {".iv .wrl .wrz .vrml", FileKind::Model, "an Inventor or VRML model; use Model { file PATH }"},
    {".bvh .asf", FileKind::Motion, "a skeleton; use Skeleton { file PATH }"},
    {".amc", FileKind::Motion,
     "a motion; use Clip { file PATH } in a Skeleton whose file is the ASF file"},
    {".png .jpg .jpeg .tga .bmp .ppm .webp .hdr .exr .pfm", FileKind::Picture,
     "a picture; use Material { texture PATH }"},
    {".ttf .otf .ttc", FileKind::Font, "a font; use Text { font PATH }"},
    {".mtl", FileKind::Other,
     "the materials of an OBJ mesh; use TriangleMesh { obj_file PATH } with the OBJ file"},
    {".fbx .stl .ply .blend .dae .3ds .max .usd .usda .usdc .usdz .x3d .x3dv", FileKind::Other,
     "in a format that nestray does not read; export it as glTF for a Model, or as OBJ for a "
     "TriangleMesh"},
}};

}  // namespace

std::optional<std::string> wrong_kind_message(std::string_view path, FileKind wanted) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  for (const KnownEndings& known : kKnownEndings) {
    const std::vector<std::string_view> endings = words_of(known.endings);
    if (known.kind != wanted &&
        std::find(endings.begin(), endings.end(), ending) != endings.end()) {
      return fmt::format("{} is {}", quote(path), known.advice);
    }
  }
  return std::nullopt;
}

}  // namespace nr
