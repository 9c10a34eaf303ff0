#include <list>

#include "base/files/write.h"
#include "exports/side_files.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// Removes the folders that it made, unless files have come to stay in them.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders() {
    for (const fs::path& folder : made_) {
      std::error_code not_empty;
      fs::remove(folder, not_empty);
    }
  }

  void make(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty() && !fs::exists(folder, error)) {
      make_folder(folder);
      made_.push_back(folder);
    }
  }

 private:
  std::vector<fs::path> made_;
};

}  // namespace

void write_files(const std::vector<ExportedFile>& files, const std::vector<fs::path>& inputs) {
  std::vector<fs::path> paths;
  paths.reserve(files.size());
  for (const ExportedFile& file : files) {
    paths.push_back(file.path);
  }
  check_distinct(paths, inputs);

  NewFolders folders;
  std::list<PendingFile> pending;
  for (const ExportedFile& file : files) {
    folders.make(file.path.parent_path());
    pending.emplace_back(file.path, file.bytes);
  }
  Ledger ledger(files.back().path);
  for (const ExportedFile& file : files) {
    ledger.add_bytes(file.path.filename().string(), file.bytes);
  }
  for (PendingFile& file : pending) {
    file.commit();
  }
}

}  // namespace nr
