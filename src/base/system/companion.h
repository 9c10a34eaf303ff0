// Companions are the modules and programs that come with nestray, and that few jobs need. Each is
// loaded on first use, so that start-up does not wait for its libraries.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace nr {

/// Looks from the place of the running program or library, so a prefix can be moved.
std::optional<std::filesystem::path> find_companion(std::string_view file_name);

/// Returns null if there is no such module, and fails if it does not load. It is never unloaded.
void* companion_symbol(std::string_view module, const char* symbol);

/// Words the message for a companion whose library, from this Debian package, the build lacked.
std::string built_without(std::string_view library, std::string_view package);

}  // namespace nr
