// Each of our parsers, as one function of a file's bytes. The fuzzer and the property tests share
// them. A Failure is a good answer, and anything else that is thrown is a fault, such as
// the std::logic_error for an accepted scene that breaks an invariant of the graph.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace nr::test {

/// "scene", "expression", "suite", "acclaim", "bvh", "obj", "gltf" and "part".
const std::vector<std::string>& reader_names();

/// Returns whether the bytes were accepted. It writes in `folder`. Of a format in two files, the
/// second follows a line of "====".
bool try_reading(std::string_view reader, std::string_view bytes,
                 const std::filesystem::path& folder);

/// Good inputs for it, from the project's own scenes and docs.
std::vector<std::string> seeds_for(std::string_view reader, const std::filesystem::path& folder);

/// Low limits, so that every input is quick, until it ends.
class LowLimits {
 public:
  LowLimits();
  ~LowLimits();
  LowLimits(const LowLimits&) = delete;
  LowLimits& operator=(const LowLimits&) = delete;
};

}  // namespace nr::test
