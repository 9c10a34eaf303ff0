#pragma once

#include <string>
#include <string_view>

namespace nr {

/// An MTL file as modelling tools write it, reworded so that tinyobjloader reads what they meant.
std::string reworded_mtl(std::string_view text);

}  // namespace nr
