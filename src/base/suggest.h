// "Did you mean ...?"
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nr {

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
std::optional<std::string_view> closest_word(std::string_view word,
                                             const std::vector<std::string_view>& candidates);

/// "; did you mean 'radius'?" to end a message with, or `otherwise` when nothing is near.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates,
                       std::string_view otherwise = "");

}  // namespace nr
