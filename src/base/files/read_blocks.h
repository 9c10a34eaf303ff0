#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace nr {

/// Hands over a file that we wrote a block at a time, since a film may be of any size.
void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take);

}  // namespace nr
