#include "support/sandbox.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "base/files/read.h"

namespace nr::test {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
  std::string name = (fs::temp_directory_path() / "nestray-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error("cannot make " + name);
  }
  folder_ = fs::canonical(name) / "work";
  fs::create_directory(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_.parent_path(), ignored);
}

fs::path Sandbox::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
  return folder_ / name;
}

std::string Sandbox::read(const std::string& name) const {
  return read_bytes(folder_ / name);
}

bool Sandbox::has(const std::string& name) const {
  return fs::exists(folder_ / name);
}

Outcome Sandbox::shell(const std::string& script) const {
  write("../script", script + "\n");
  setenv("NESTRAY_TEST_FOLDER", folder_.c_str(), 1);
  setenv("NESTRAY_TEST_PROGRAMS", fs::path(NESTRAY_PROGRAM).parent_path().c_str(), 1);
  const int status =
      std::system(R"(cd "$NESTRAY_TEST_FOLDER" && PATH="$NESTRAY_TEST_PROGRAMS:$PATH" \
                                    sh ../script </dev/null >../out 2>../err)");
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

}  // namespace nr::test
