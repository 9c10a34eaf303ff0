#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nr {

enum class FileKind { Scene, Mesh, Model, Motion, Picture, Font, Other };

/// Says what to write instead, if the path's ending belongs to another kind of file than `wanted`.
std::optional<std::string> wrong_kind_message(std::string_view path, FileKind wanted);

}  // namespace nr
