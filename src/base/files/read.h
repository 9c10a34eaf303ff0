// Finds and reads input files. A Failure from here has no place; a caller that has one adds it.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace nr {

std::string read_bytes(const std::filesystem::path& path);
/// Reads a file that this run wrote, which may lie outside the root folder.
std::string read_own_bytes(const std::filesystem::path& path);
/// Passes a file that this run wrote to `take` block by block, since a movie may be of any size.
void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take);

/// Converts the encoding that a byte-order mark declares to UTF-8, and leaves other bytes alone.
/// Line ends become `\n`, and a final Ctrl-Z or NULs go. Fails, naming `path`, on what is not text.
std::string decode_text(std::string bytes, const std::filesystem::path& path);

/// Reads and decodes a text file. The path `-` is standard input.
std::shared_ptr<const SourceFile> read_source(const std::filesystem::path& path);

struct FoundFile {
  std::filesystem::path path;
  bool by_name_alone = false;  ///< The folders written in the path had to be ignored.
};

/// Lists where the path `written` in the file `named_in` may be, best first: from that file's
/// folder, its parent and the working directory, then by its bare name in the same three places.
std::vector<FoundFile> places_to_look(std::string_view written,
                                      const std::filesystem::path& named_in);

/// Returns the first of `places_to_look` that holds a file, in another letter case if need be.
std::optional<FoundFile> find_file(std::string_view written, const std::filesystem::path& named_in);

bool leads_outside_root(std::string_view written, const std::filesystem::path& named_in);

/// Words the message for a file that `find_file` did not find.
std::string missing_file_message(std::string_view written, const std::filesystem::path& named_in);

/// Returns "; did you mean 'car.txt'?" for a path that does not exist, or else `otherwise`.
std::string similar_file(const std::filesystem::path& missing, std::string_view otherwise = "");

/// A file's stamp changes whenever it is written, replaced, made or removed.
using FileStamp = std::array<std::int64_t, 4>;
FileStamp stamp_of(const std::filesystem::path& path);

/// Returns the canonical path, which is equal for all the names of one file.
std::filesystem::path file_identity(const std::filesystem::path& path);

}  // namespace nr
