// Text as it was meant, whatever keyboard, slide or code page it came through.
#pragma once

#include <string>

namespace nr {

/// Bytes that are no UTF-8 are read as Windows-1252, which holds Latin-1.
std::string as_utf8(std::string text);

/// The same, and then spaces, double quotes and minus signs of every kind become ASCII's.
std::string as_plainly_typed(std::string text);

}  // namespace nr
