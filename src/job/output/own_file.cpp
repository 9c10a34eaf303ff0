#include "job/output/own_file.h"

#include <fmt/format.h>

#include <fstream>

#include "base/diagnostic.h"
#include "base/text.h"
#include "image/codecs/encode.h"
#include "job/output/part_file.h"

namespace nr {

void check_own_file(const std::filesystem::path& path, std::string_view remedy) {
  constexpr std::size_t kMarkedBytes = 100;
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return;
  }
  std::string start(kMarkedBytes, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  if (!is_own_png(start) && !starts_as_part(start)) {
    fail(fmt::format("{} would be replaced, and is not known as nestray's own; remove it, or {}",
                     quote(path.string()), remedy));
  }
}

}  // namespace nr
