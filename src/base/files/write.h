// Writes files atomically, so that a failed run never harms an older file.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "base/system/interrupt.h"

namespace nr {

/// Writes a file under a temporary name beside its target. The file takes the real name on
/// `commit`, and is removed otherwise.
class PendingFile {
 public:
  PendingFile(const std::filesystem::path& target, std::string_view bytes);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void append(std::string_view bytes);
  void commit();

 private:
  Uninterrupted while_pending_;
  std::filesystem::path shown_;   ///< Messages show the path as the user wrote it.
  std::filesystem::path target_;  ///< Links are followed, so that a link stays a link.
  std::filesystem::path temporary_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Creates the file if need be. Several runs may append to it at once.
void append_to_file(const std::filesystem::path& path, std::string_view bytes);

/// Fails if one of the outputs is one of the inputs, or two of them are one file.
void check_distinct(const std::vector<std::filesystem::path>& outputs,
                    const std::vector<std::filesystem::path>& inputs);

/// Makes the folder, and any above it that are missing.
void make_folder(const std::filesystem::path& path);

/// Fails now, before any long work, if the file plainly could not be written later.
void check_writable(const std::filesystem::path& path);

}  // namespace nr
