// The courses' own grammars, as their parsers take them: fixed order, exact counts, no comments.
// It shares no code with the product.
#pragma once

#include <filesystem>
#include <string>

namespace nr::test {

/// Why the course's program would refuse or misread the scene or a file that it names. Empty if it
/// would not. Paths start from `folder`, or else from the scene's own.
std::string strict_fault(const std::string& edition, const std::filesystem::path& scene,
                         const std::filesystem::path& folder = {});

}  // namespace nr::test
