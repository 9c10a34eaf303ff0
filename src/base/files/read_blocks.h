#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace nr {

/// Passes a file that this run wrote to `take` block by block, since a movie may be of any size.
void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take);

}  // namespace nr
