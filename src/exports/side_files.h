// The meshes and pictures that lie beside an exported scene.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "job/output/ledger.h"

namespace nr {

struct ExportedFile {
  std::filesystem::path path;
  std::string bytes;
};

/// Writes all the files or none, and never over one of the inputs. The scene's own is the last.
void write_files(const std::vector<ExportedFile>& files,
                 const std::vector<std::filesystem::path>& inputs);

/// Whether writing the file would lose nothing: it is not there, has these very bytes, or is as an
/// earlier export left it.
bool loses_nothing(const std::filesystem::path& path, const std::string& bytes,
                   const Ledger& ledger);

/// Names each after the scene, in one word that any parser can read. Writes nothing.
/// It passes over a name whose file is there, unless that has the same bytes or is an earlier
/// export's: one that the scene about to be replaced names, and that its ledger lists.
class SideFiles {
 public:
  /// `inputs` are the files that the job reads, whose names are never taken. A course's
  /// program runs above `scene_folder`, if that is not empty.
  SideFiles(const std::filesystem::path& scene_path, std::string_view scene_folder,
            const std::vector<std::filesystem::path>& inputs);

  /// Returns the path as the scene must write it. Equal bytes share one file. Fails when there are
  /// too many files.
  std::string add(std::string_view label, std::string_view ending, std::string bytes);
  /// Adds a folder of files, whose paths are bare names.
  std::string add_folder(std::string_view label, std::vector<ExportedFile> members);

  std::vector<ExportedFile> release() { return std::move(files_); }

 private:
  /// A plain file is one member, with an empty path.
  std::string place(std::string_view label, std::string_view ending,
                    std::vector<ExportedFile> members);
  bool may_take(const std::string& name, const std::vector<ExportedFile>& members) const;

  Ledger ledger_;
  std::filesystem::path folder_;
  std::string stem_;
  std::string written_folder_;   ///< This leads from where the course's program runs. It is empty,
                                 ///< or ends in '/'.
  std::set<std::string> names_;  ///< This is in lower case, since some file systems ignore case.
  std::set<std::string>
      earlier_words_;  ///< These come from the scene that is about to be replaced.
  std::set<std::filesystem::path> inputs_;
  std::vector<ExportedFile> files_;
  std::map<std::size_t, std::size_t>
      by_hash_;  ///< This maps a hash of the bytes to an index into `files_`.
};

}  // namespace nr
