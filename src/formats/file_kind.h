// Telling a file that stands in the wrong statement, by its ending.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nr {

enum class FileKind { Scene, Mesh, Model, Motion, Picture, Other };

/// What to write instead, if the path's ending belongs to another kind than `wanted`.
std::optional<std::string> wrong_kind_message(std::string_view path, FileKind wanted);

}  // namespace nr
