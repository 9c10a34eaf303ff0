#include "base/files/read_blocks.h"

#include <fstream>
#include <string>

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {

void read_blocks(const std::filesystem::path& path,
                 const std::function<void(std::string_view)>& take) {
  std::ifstream stream(path, std::ios::binary);
  std::string block(std::size_t{1} << 20U, '\0');
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    take({block.data(), static_cast<std::size_t>(stream.gcount())});
  }
  if (!stream.eof()) {
    fail("cannot read " + quote(path.string()));
  }
}

}  // namespace nr
