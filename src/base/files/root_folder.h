// The one folder that the process may read in, if `--root` names one.
#pragma once

#include <filesystem>
#include <string>

namespace nr {

/// Before any other thread reads a file.
void set_root_folder(const std::filesystem::path& folder);

/// Whether the path, with its `..` and its links followed, leads where nothing may be read.
bool is_outside_root(const std::filesystem::path& path);

std::string outside_root_message(const std::filesystem::path& path);

/// Fails if it is outside.
void check_inside_root(const std::filesystem::path& path);

}  // namespace nr
