#include "job/output/own_file.h"

#include <fmt/format.h>

#include <fstream>
#include <optional>

#include "base/diagnostic.h"
#include "base/text.h"
#include "image/codecs/encode.h"
#include "job/output/part_file.h"

namespace nr {
namespace {

/// Returns the first bytes, padded with zeros, or nothing if there is no plain file.
std::optional<std::string> start_of_file(const std::filesystem::path& path) {
  constexpr std::size_t kMarkedBytes = 1U << 16U;  // A table's header names every case.
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    return std::nullopt;
  }
  std::string start(kMarkedBytes, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start;
}

}  // namespace

void check_own_file(const std::filesystem::path& path, std::string_view remedy) {
  if (const auto start = start_of_file(path);
      start && !is_own_png(*start) && !starts_as_part(*start)) {
    fail(fmt::format("{} would be replaced, and is not known as nestray's own; remove it, or {}",
                     quote(path.string()), remedy));
  }
}

void check_same_kind(const std::filesystem::path& path, TextKind kind, std::string_view flag) {
  const auto start = start_of_file(path);
  if (std::error_code error; start && !kind.is_start(*start) &&
                             lower_case(path.extension().string()) != kind.ending &&
                             !std::filesystem::is_empty(path, error)) {
    fail(fmt::format(
        "{} would replace {}, which is another kind of file; give it a name that ends in {}", flag,
        quote(path.string()), kind.ending));
  }
}

}  // namespace nr
