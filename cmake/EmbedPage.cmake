# Compiles a layer's page/ folder into a target, as the strings that base/page_file.h declares.
function(nestray_embed_page target layer)
  file(GLOB page_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${layer}/page/*")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})

  set(entries "")
  foreach(path IN LISTS page_files)
    cmake_path(GET path FILENAME name)
    file(READ "${path}" text)
    string(APPEND entries "    {\"${name}\", R\"nestray_page(${text})nestray_page\"},\n")
  endforeach()

  set(page_source "${CMAKE_CURRENT_BINARY_DIR}/${layer}_page.cpp")
  file(CONFIGURE OUTPUT "${page_source}" @ONLY CONTENT [[
#include <vector>

#include "base/page_file.h"

std::span<const nr::PageFile> nr::@layer@_page_files() {
  static const std::vector<PageFile> kFiles{
@entries@  };
  return kFiles;
}
]])
  target_sources(${target} PRIVATE "${page_source}")
endfunction()
