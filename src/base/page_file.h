#pragma once

#include <span>
#include <string_view>

namespace nr {

/// A file of a web page, which the build compiles in. See cmake/EmbedPage.cmake.
struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// Each returns the files of its folder's page/, sorted by name.
std::span<const PageFile> viewer_page_files();
std::span<const PageFile> regression_page_files();

}  // namespace nr
