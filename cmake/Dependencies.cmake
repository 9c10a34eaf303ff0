# Finds every library, and names all that are missing in one message.

set(nestray_missing "")

# Notes a missing library, with the Debian package that holds it.
macro(nestray_require found library package)
  if(NOT ${found})
    list(APPEND nestray_missing "${library} (${package})")
  endif()
endmacro()

find_package(TBB QUIET CONFIG)
find_package(hwy QUIET CONFIG)
find_package(fmt QUIET CONFIG)
find_package(CLI11 QUIET CONFIG)
find_package(nlohmann_json QUIET CONFIG)
find_package(Eigen3 QUIET CONFIG)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
find_path(TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h)
find_library(DEFLATE_LIBRARY deflate)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h)
find_library(TINYGLTF_LIBRARY tinygltf)

# Debian's cpp-httplib is a library, whose classes' layout depends on the flags that pkg-config
# gives. Elsewhere it is one header, with a CMake package.
add_library(nestray_httplib INTERFACE)
find_package(httplib QUIET CONFIG)
if(httplib_FOUND)
  target_link_libraries(nestray_httplib INTERFACE httplib::httplib)
else()
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
  endif()
  target_link_libraries(nestray_httplib INTERFACE PkgConfig::httplib)
endif()

nestray_require(TBB_FOUND oneTBB libtbb-dev)
nestray_require(hwy_FOUND Highway libhwy-dev)
nestray_require(fmt_FOUND fmt libfmt-dev)
nestray_require(CLI11_FOUND CLI11 libcli11-dev)
nestray_require(nlohmann_json_FOUND nlohmann-json nlohmann-json3-dev)
nestray_require(Eigen3_FOUND Eigen libeigen3-dev)
nestray_require(STB_INCLUDE_DIR stb libstb-dev)
nestray_require(TINYOBJLOADER_INCLUDE_DIR tinyobjloader libtinyobjloader-dev)
nestray_require(DEFLATE_INCLUDE_DIR libdeflate libdeflate-dev)
nestray_require(TINYGLTF_LIBRARY tinygltf libtinygltf-dev)
nestray_require(httplib_FOUND cpp-httplib "libcpp-httplib-dev and pkg-config")

if(nestray_missing)
  list(JOIN nestray_missing "\n  " nestray_missing)
  message(FATAL_ERROR "nestray needs these libraries, which were not found:\n  ${nestray_missing}")
endif()
