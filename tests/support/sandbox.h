// A folder of its own for a test, and the program run in it.
#pragma once

#include <filesystem>
#include <string>

namespace nr::test {

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }
  /// Makes any folders on the way.
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const;

  /// Runs a script here with `sh`. The program under test is on its path.
  Outcome shell(const std::string& script) const;
  Outcome nestray(const std::string& arguments) const { return shell("nestray " + arguments); }

 private:
  std::filesystem::path folder_;
};

inline std::filesystem::path in_project(const std::string& name) {
  return std::filesystem::path(NESTRAY_SOURCE_FOLDER) / name;
}

}  // namespace nr::test
