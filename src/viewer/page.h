// The files of page/, which the build compiles in.
#pragma once

#include <span>
#include <string_view>

namespace nr {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

std::span<const PageFile> page_files();

}  // namespace nr
