// Reads Open Inventor and VRML. Coin does the parsing, in the program nestray-inventor (coin/),
// since it brings OpenGL's libraries with it, keeps global state, and trusts its input. exchange.h
// holds what that program hands back.
#pragma once

#include "formats/model_file.h"

namespace nr {

/// Says whether the path ends as such a file does, compressed or not.
bool is_inventor_path(std::string_view path);

/// The model's colours are made to look the same in a picture of either encoding. Throws a Failure.
ModelFile read_inventor(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
