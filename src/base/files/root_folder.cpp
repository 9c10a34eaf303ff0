#include "base/files/root_folder.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

std::filesystem::path confined_to;  // An empty path confines nothing.

}  // namespace

void set_root_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) {
    fail("--root: there is no folder " + quote(folder.string()));
  }
  confined_to = std::filesystem::canonical(folder);
}

const std::filesystem::path& root_folder() {
  return confined_to;
}

bool is_outside_root(const std::filesystem::path& path) {
  if (confined_to.empty()) {
    return false;
  }
  std::error_code error;
  // The path is resolved twice, since tidying "missing/../link" leaves a link to follow.
  const std::filesystem::path tidy =
      std::filesystem::weakly_canonical(std::filesystem::current_path() / path, error);
  const std::filesystem::path real = error ? tidy : std::filesystem::weakly_canonical(tidy, error);
  return error ||
         std::mismatch(confined_to.begin(), confined_to.end(), real.begin(), real.end()).first !=
             confined_to.end();
}

std::string outside_root_message(const std::filesystem::path& path) {
  return "cannot read " + quote(path.string()) + ": it leads outside the --root folder";
}

void check_inside_root(const std::filesystem::path& path) {
  if (is_outside_root(path)) {
    fail(outside_root_message(path));
  }
}

}  // namespace nr
