#include "api/from_code.h"

#include "base/files/read.h"
#include "formats/files.h"

namespace nr {

std::filesystem::path file_at(const std::filesystem::path& path) {
  const std::optional<FoundFile> found = find_file(path.string(), path);
  if (!found) {
    fail(missing_file_message(path.string(), path));
  }
  return found->path;
}

std::shared_ptr<const Texture> texture_at(const std::filesystem::path& path, Encoding encoding) {
  return path.empty() ? nullptr : Files().read_texture(file_at(path), encoding);
}

void make_whole(std::filesystem::path& path) {
  path = path.empty() ? path : std::filesystem::absolute(path);
}

}  // namespace nr
