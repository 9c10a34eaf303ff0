// Colours as the web writes them, such as #ff8800. In a scene they are comments.
#pragma once

#include <string>
#include <string_view>

namespace nr {

/// The colour that `text` starts with, with its '#'. Empty if there is none.
std::string_view hex_color_at(std::string_view text);

/// The error, which gives the colour as three numbers.
std::string hex_color_message(std::string_view color);

}  // namespace nr
