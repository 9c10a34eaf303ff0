#pragma once

#include <map>

#include "animation/skeleton/model_pose.h"
#include "formats/cube_faces.h"
#include "formats/file_kind.h"
#include "formats/font/font.h"
#include "formats/mocap/mocap.h"
#include "formats/obj/obj.h"
#include "language/reporter.h"

namespace nr {

/// A path or a name that a field gives, and where that field's value stands.
struct WrittenText {
  std::string text;
  Span span;
};

struct DeformedMeshes {
  Deformation deformation;
  std::vector<std::shared_ptr<const Mesh>> meshes;
};

struct LoadedModel {
  Model model;
  /// By node. A mesh that is bent as it was the last time is the same mesh, and keeps its BVH.
  std::map<std::size_t, DeformedMeshes> latest;
};

/// The meshes, textures, fonts and motion files that statements name, each read once. Errors go to
/// the reporter, and the result is then null.
class Assets {
 public:
  explicit Assets(Files& files) : files_(files) {}

  /// Says how textures store their colours. What was read under another encoding is forgotten.
  void set_encoding(Encoding encoding);

  struct MeshWishes {
    /// How to make the normals that the file lacks; a course's way replaces the file's too.
    std::optional<FaceWeight> smoothing;
    bool uses_materials = false;
  };
  std::shared_ptr<const Mesh> mesh(const WrittenText& path, MeshWishes wishes, Reporter& reporter);
  /// A picture of numbers has an `encoding` of its own, whatever the scene's is.
  std::shared_ptr<const Texture> texture(const WrittenText& path, Reporter& reporter,
                                         std::optional<Encoding> encoding = std::nullopt);
  std::shared_ptr<const CubeMap> cube_map(const WrittenText& path, Reporter& reporter);
  std::shared_ptr<LoadedModel> model(const WrittenText& path, Reporter& reporter);
  std::shared_ptr<const SkeletonFile> skeleton(const WrittenText& path, Reporter& reporter);
  /// The skeleton is one of those above.
  std::shared_ptr<const Clip> clip(const WrittenText& path, const SkeletonFile& skeleton,
                                   Reporter& reporter);
  std::shared_ptr<Font> font(const WrittenText& path, Reporter& reporter);
  std::shared_ptr<Font> default_font(const Span& used_at, Reporter& reporter);

 private:
  struct LoadedMesh {
    std::shared_ptr<const Mesh> as_read;
    std::map<FaceWeight, std::shared_ptr<const Mesh>> smoothed;
    std::vector<Diagnostic> material_warnings;
  };

  /// The file that names it and the path as written, so that a loop does not ask the disk again.
  using Mention = std::pair<const SourceFile*, std::string>;

  template <class Thing>
  struct Shelf {
    std::map<Mention, std::shared_ptr<Thing>> by_mention;
    std::map<std::filesystem::path, std::shared_ptr<Thing>> by_file;
  };

  std::optional<std::filesystem::path> find(const WrittenText& path, FileKind kind,
                                            Reporter& reporter);
  ObjFile read_faces(const std::filesystem::path& found, const WrittenText& path,
                     Reporter& reporter);
  LoadedMesh* load_mesh(const WrittenText& path, Reporter& reporter);
  /// Calls `read(found, warnings)` for a file that is new to the shelf.
  template <class Thing, class Read>
  std::shared_ptr<Thing> read_once(Shelf<Thing>& shelf, const WrittenText& path, FileKind kind,
                                   Reporter& reporter, Read read);

  Files& files_;
  Encoding encoding_ = Encoding::Linear;
  std::map<std::filesystem::path, LoadedMesh> meshes_;

  std::map<Mention, LoadedMesh*> mentioned_meshes_;
  std::map<std::pair<Mention, Encoding>, std::shared_ptr<const Texture>> mentioned_textures_;
  std::map<Mention, std::shared_ptr<const CubeMap>> mentioned_cube_maps_;
  Shelf<LoadedModel> models_;
  Shelf<Font> fonts_;
  std::shared_ptr<Font> default_font_;
  Shelf<const SkeletonFile> skeletons_;
  std::map<const SkeletonFile*, Shelf<const Clip>> clips_;
};

}  // namespace nr
