// Confines reading to one folder, if `--root` names one.
#pragma once

#include <filesystem>
#include <string>

namespace nr {

/// Must be called before any other thread reads a file.
void set_root_folder(const std::filesystem::path& folder);
/// The path is empty if reading is not confined.
const std::filesystem::path& root_folder();

/// Says whether the path, with its `..` and its links followed, leaves the root folder.
bool is_outside_root(const std::filesystem::path& path);

std::string outside_root_message(const std::filesystem::path& path);

void check_inside_root(const std::filesystem::path& path);

}  // namespace nr
