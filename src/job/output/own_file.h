// Which files an output may replace. A name that the user did not give replaces only a file that
// nestray made, and a report replaces only a file of its own kind.
#pragma once

#include <filesystem>
#include <string_view>

namespace nr {

/// Fails if the file is there, and has the mark of neither our PNG files nor our parts. `remedy`
/// says how to name another.
void check_own_file(const std::filesystem::path& path, std::string_view remedy);

/// A kind of text file, such as a report.
struct TextKind {
  std::string_view ending;                   ///< This is in lower case, with its dot.
  bool (*is_start)(std::string_view bytes);  ///< Says whether such a file of ours starts so.
};

/// Fails if the file holds something, and neither its name nor its start is of that kind. Such a
/// name is likely to be the next word of a command in which `flag` lacks its own.
void check_same_kind(const std::filesystem::path& path, TextKind kind, std::string_view flag);

}  // namespace nr
