#include "language/assets.h"

#include <algorithm>
#include <utility>

#include "base/files/read.h"
#include "base/text.h"
#include "formats/gltf/gltf.h"
#include "formats/inventor/inventor.h"
#include "formats/obj/obj_model.h"

namespace nr {
namespace {

void relay_all(const std::vector<Diagnostic>& diagnostics, const WrittenText& path,
               Reporter& reporter) {
  for (const Diagnostic& diagnostic : diagnostics) {
    reporter.relay(diagnostic, path.span);
  }
}

}  // namespace

void Assets::set_encoding(Encoding encoding) {
  if (std::exchange(encoding_, encoding) != encoding) {
    mentioned_meshes_.clear();
    meshes_.clear();
    mentioned_cube_maps_.clear();
    models_ = {};
  }
}

std::shared_ptr<const Mesh> Assets::mesh(const WrittenText& path, MeshWishes wishes,
                                         Reporter& reporter) {
  LoadedMesh*& loaded = mentioned_meshes_[{path.span.file, path.text}];
  loaded = loaded != nullptr ? loaded : load_mesh(path, reporter);
  if (loaded == nullptr) {
    return nullptr;
  }
  if (wishes.uses_materials) {
    relay_all(std::exchange(loaded->material_warnings, {}), path, reporter);
  }
  if (!wishes.smoothing) {
    return loaded->as_read;
  }
  std::shared_ptr<const Mesh>& smoothed = loaded->smoothed[*wishes.smoothing];
  smoothed = smoothed ? smoothed : smoothed_by(*wishes.smoothing, loaded->as_read);
  return smoothed;
}

std::shared_ptr<const CubeMap> Assets::cube_map(const WrittenText& path, Reporter& reporter) {
  std::shared_ptr<const CubeMap>& map = mentioned_cube_maps_[{path.span.file, path.text}];
  Diagnostics warnings;
  try {
    map = map ? map
              : std::make_shared<const CubeMap>(
                    read_cube_map(path.text, path.span, encoding_, files_, warnings));
  } catch (const Failure& failure) {
    relay_all(failure.diagnostics(), path, reporter);
  }
  relay_all(warnings.all(), path, reporter);
  return map;
}

std::shared_ptr<const Texture> Assets::texture(const WrittenText& path, Reporter& reporter,
                                               std::optional<Encoding> encoding) {
  const Encoding used = encoding.value_or(encoding_);
  std::shared_ptr<const Texture>& texture =
      mentioned_textures_[{{path.span.file, path.text}, used}];
  const auto found = texture ? std::nullopt : find(path, FileKind::Picture, reporter);
  try {
    texture = found ? files_.read_texture(*found, used) : texture;
  } catch (const Failure& failure) {
    relay_all(failure.diagnostics(), path, reporter);
  }
  return texture;
}

template <class Thing, class Read>
std::shared_ptr<Thing> Assets::read_once(Shelf<Thing>& shelf, const WrittenText& path,
                                         FileKind kind, Reporter& reporter, Read read) {
  std::shared_ptr<Thing>& mentioned = shelf.by_mention[{path.span.file, path.text}];
  const auto found = mentioned ? std::nullopt : find(path, kind, reporter);
  if (!found) {
    return mentioned;
  }
  std::shared_ptr<Thing>& known = shelf.by_file[file_identity(*found)];
  try {
    Diagnostics warnings;
    known = known ? known : read(*found, warnings);
    relay_all(warnings.all(), path, reporter);
  } catch (const Failure& failure) {
    relay_all(failure.diagnostics(), path, reporter);
  }
  mentioned = known;
  return known;
}

std::shared_ptr<LoadedModel> Assets::model(const WrittenText& path, Reporter& reporter) {
  const bool is_obj = lower_case(path.text).ends_with(".obj");
  const auto read = [&](const std::filesystem::path& found, Diagnostics& /*warnings*/) {
    if (is_obj) {
      const ObjFile file = read_faces(found, path, reporter);
      relay_all(file.material_warnings, path, reporter);
      return std::make_shared<LoadedModel>(LoadedModel{model_of(file), {}});
    }
    ModelFile file =
        (is_inventor_path(path.text) ? read_inventor : read_gltf)(found, encoding_, files_);
    relay_all(file.warnings, path, reporter);
    return std::make_shared<LoadedModel>(LoadedModel{std::move(file.model), {}});
  };
  return read_once(models_, path, is_obj ? FileKind::Mesh : FileKind::Model, reporter, read);
}

std::shared_ptr<const SkeletonFile> Assets::skeleton(const WrittenText& path, Reporter& reporter) {
  const auto read = [&](const std::filesystem::path& found, Diagnostics& warnings) {
    return std::make_shared<const SkeletonFile>(read_skeleton(found, files_, warnings));
  };
  return read_once(skeletons_, path, FileKind::Motion, reporter, read);
}

std::shared_ptr<const Clip> Assets::clip(const WrittenText& path, const SkeletonFile& skeleton,
                                         Reporter& reporter) {
  const auto read = [&](const std::filesystem::path& found, Diagnostics& warnings) {
    const bool is_own = skeleton.own_clip && file_identity(found) == file_identity(skeleton.path);
    return is_own ? skeleton.own_clip
                  : std::make_shared<const Clip>(read_clip(found, skeleton, files_, warnings));
  };
  return read_once(clips_[&skeleton], path, FileKind::Motion, reporter, read);
}

std::shared_ptr<Font> Assets::font(const WrittenText& path, Reporter& reporter) {
  const auto read = [&](const std::filesystem::path& found, Diagnostics& /*warnings*/) {
    files_.remember(found);
    return std::make_shared<Font>(found, read_bytes(found));
  };
  return read_once(fonts_, path, FileKind::Font, reporter, read);
}

std::shared_ptr<Font> Assets::default_font(const Span& used_at, Reporter& reporter) {
  try {
    default_font_ = default_font_ ? default_font_ : read_default_font();
  } catch (const Failure& failure) {
    reporter.error(used_at, failure.reason());
  }
  return default_font_;
}

std::optional<std::filesystem::path> Assets::find(const WrittenText& path, FileKind kind,
                                                  Reporter& reporter) {
  if (const std::optional<std::string> message = wrong_kind_message(path.text, kind)) {
    reporter.error(path.span, *message);
    return std::nullopt;
  }
  Diagnostics diagnostics;
  auto found = files_.find(path.text, path.span, Severity::Error, diagnostics);
  relay_all(diagnostics.all(), path, reporter);
  return found;
}

/// Fails if the file is broken, or has no faces.
ObjFile Assets::read_faces(const std::filesystem::path& found, const WrittenText& path,
                           Reporter& reporter) {
  ObjFile file = read_obj(found, encoding_, files_);
  relay_all(file.warnings, path, reporter);
  if (file.mesh.triangles.empty()) {
    fail(quote(path.text) + " has no faces; a mesh is a Wavefront OBJ file with 'v' and 'f' lines");
  }
  return file;
}

Assets::LoadedMesh* Assets::load_mesh(const WrittenText& path, Reporter& reporter) {
  const auto found = find(path, FileKind::Mesh, reporter);
  if (!found) {
    return nullptr;
  }
  LoadedMesh& loaded = meshes_[file_identity(*found)];
  if (loaded.as_read) {
    return &loaded;
  }
  ObjFile file;
  try {
    file = read_faces(*found, path, reporter);
  } catch (const Failure& failure) {
    relay_all(failure.diagnostics(), path, reporter);
    return nullptr;
  }
  loaded = {
      std::make_shared<const Mesh>(std::move(file.mesh)), {}, std::move(file.material_warnings)};
  return &loaded;
}

}  // namespace nr
