// Finding and reading input files. Failures are thrown with no place; a caller that has one adds
// it.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace nr {

std::string read_bytes(const std::filesystem::path& path);
/// Of a file that this run writes, and so may lie outside the root folder.
std::string read_own_bytes(const std::filesystem::path& path);

/// Bytes as any editor saves them (a byte-order mark, UTF-16, CRLF or CR, Ctrl-Z or NULs at the
/// end) to UTF-8 with `\n`. Refuses what is not text at all; `path` is for that message.
std::string decode_text(std::string bytes, const std::filesystem::path& path);

/// Reads and decodes a text file. The path `-` is standard input.
std::shared_ptr<const SourceFile> read_source(const std::filesystem::path& path);

struct FoundFile {
  std::filesystem::path path;
  bool by_name_alone = false;  ///< The folders written in the path had to be ignored.
};

/// Where the path `written` in the file `named_in` may be, best first: from that file's folder,
/// its parent and the working directory, then by its bare file name in the same three places.
std::vector<FoundFile> places_to_look(std::string_view written,
                                      const std::filesystem::path& named_in);

/// The first of `places_to_look` that holds a file, in another letter case if need be.
std::optional<FoundFile> find_file(std::string_view written, const std::filesystem::path& named_in);

bool leads_outside_root(std::string_view written, const std::filesystem::path& named_in);

/// The message for a file that `find_file` did not find.
std::string missing_file_message(std::string_view written, const std::filesystem::path& named_in);

/// "; did you mean 'car.txt'?" for a path that does not exist, or `otherwise`.
std::string similar_file(const std::filesystem::path& missing, std::string_view otherwise = "");

/// Differs whenever a file has been written, replaced, made or removed.
using FileStamp = std::array<std::int64_t, 4>;
FileStamp stamp_of(const std::filesystem::path& path);

/// One spelling for every way to name a file, to tell whether two paths are the same file.
std::filesystem::path file_identity(const std::filesystem::path& path);

}  // namespace nr
