#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nr {

/// Returns the candidate that `word` most likely misspells, if any is near enough.
std::optional<std::string_view> closest_word(std::string_view word,
                                             const std::vector<std::string_view>& candidates);

/// Returns "; did you mean 'radius'?" to end a message with, or `otherwise` if nothing is near.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates,
                       std::string_view otherwise = "");

}  // namespace nr
