// What nestray wrote, for files that must not hold a mark: the courses read no comments, and equal
// pictures must be equal files whichever job drew them.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace nr {

/// A hidden file beside an output, with a digest for each file written. A `label` says what the
/// file was written as. A file that has changed since is no longer listed.
class Ledger {
 public:
  explicit Ledger(const std::filesystem::path& output);

  bool lists(std::string_view label, const std::filesystem::path& file) const;
  void add_bytes(std::string_view label, std::string_view bytes);
  void add_file(std::string_view label, const std::filesystem::path& file);

 private:
  void add_entry(const std::string& entry);

  std::filesystem::path path_;
  std::set<std::string> entries_;
};

}  // namespace nr
