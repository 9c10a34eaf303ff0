#include "base/files/root_folder.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

std::filesystem::path root_folder;  // An empty path confines nothing.

}  // namespace

void set_root_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) {
    fail("--root: there is no folder " + quote(folder.string()));
  }
  root_folder = std::filesystem::canonical(folder);
}

bool is_outside_root(const std::filesystem::path& path) {
  if (root_folder.empty()) {
    return false;
  }
  std::error_code error;
  // The path is resolved twice, since tidying "missing/../link" leaves a link to follow.
  const std::filesystem::path tidy =
      std::filesystem::weakly_canonical(std::filesystem::current_path() / path, error);
  const std::filesystem::path real = error ? tidy : std::filesystem::weakly_canonical(tidy, error);
  return error ||
         std::mismatch(root_folder.begin(), root_folder.end(), real.begin(), real.end()).first !=
             root_folder.end();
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
