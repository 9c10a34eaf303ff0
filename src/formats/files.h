// formats/ reads other tools' files. Files finds and reads what a scene names, and each subfolder
// turns one format into plain values: obj/ and mtl/ into a mesh, gltf/ and inventor/ into a model,
// mocap/ into skeletons and clips, and font/ into letters. None of them knows the scene language.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "image/texture.h"

namespace nr {

/// Finds and reads the files that a scene names, and remembers which they were.
class Files {
 public:
  /// Looks for the path `written` at `span`. A missing file is reported with severity `if_missing`.
  std::optional<std::filesystem::path> find(std::string_view written, const Span& span,
                                            Severity if_missing, Diagnostics& diagnostics);

  std::shared_ptr<const SourceFile> read_text(const std::filesystem::path& path);
  /// Keeps one texture in memory, however often its file is named.
  std::shared_ptr<const Texture> read_texture(const std::filesystem::path& path, Encoding encoding);

  /// Lists the files in the order first read, with any that could not be read.
  const std::vector<std::filesystem::path>& read() const { return read_; }

  using Stamps = std::map<std::filesystem::path, FileStamp>;
  /// Returns each file's stamp from just before it was read, and those of paths tried in vain.
  const Stamps& stamps() const { return stamps_; }
  void expect(const std::filesystem::path& path) { stamps_.emplace(path, stamp_of(path)); }

  /// Records a file that the caller reads itself.
  void remember(const std::filesystem::path& path);

 private:
  std::vector<std::filesystem::path> read_;
  std::set<std::filesystem::path> identities_;
  Stamps stamps_;
  std::map<std::pair<std::filesystem::path, Encoding>, std::shared_ptr<const Texture>> textures_;
};

}  // namespace nr
