// A name that the user did not give replaces only a file that nestray made.
#pragma once

#include <filesystem>
#include <string_view>

namespace nr {

/// Fails if the file is there, and has the mark of neither our PNG files nor our parts. `remedy`
/// says how to name another.
void check_own_file(const std::filesystem::path& path, std::string_view remedy);

}  // namespace nr
