# Writes the viewer's page into `page_source`, as the strings that viewer/page.h declares.

file(GLOB page_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/viewer/page/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})

set(entries "")
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" text)
  string(APPEND entries "    {\"${name}\", R\"nestray_page(${text})nestray_page\"},\n")
endforeach()

set(page_source "${CMAKE_CURRENT_BINARY_DIR}/page.cpp")
file(CONFIGURE OUTPUT "${page_source}" @ONLY CONTENT [[
#include "viewer/page.h"

#include <vector>

std::span<const nr::PageFile> nr::page_files() {
  static const std::vector<PageFile> kFiles{
@entries@  };
  return kFiles;
}
]])
