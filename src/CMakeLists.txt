# Each folder may include only those before it in this list. tools/check-layers reads it.
set(layers base math image scene animation formats language accel tessellation render editions job exports inspect courses regression api viewer cli)
# Each of these is a whole library's code, includes itself, or replaces `new`.
set(compiled_alone
  accel/traverse/kernel.cpp animation/ik/step.cpp base/system/flag_parser.cpp cli/json.cpp
  cli/large_pages.cpp formats/font/font.cpp formats/gltf/json.cpp formats/obj/tinyobjloader.cpp
  image/codecs/decode.cpp image/codecs/encode.cpp image/codecs/exr.cpp viewer/documents.cpp)

# The program and the public library are two fronts on one core. Only the second is shared, and it
# shows no symbol but its own, so that its users need none of the dependencies' headers.
add_library(nestray_core STATIC)
add_library(nestray_library SHARED)
add_library(nestray::nestray ALIAS nestray_library)
add_executable(nestray)
set(owner_of_api nestray_library)
set(owner_of_viewer nestray)
set(owner_of_cli nestray)

foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/viewer/http\\.cpp$|_module\\.cpp$|/inventor/coin/")
  set(owner nestray_core)
  if(owner_of_${layer})
    set(owner ${owner_of_${layer}})
  endif()
  target_sources(${owner} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
endforeach()

# Compiling each top folder as one file takes less than half the time. So two files of one folder must
# not give a private function or type the same name.
set_target_properties(nestray_core nestray_library nestray PROPERTIES
  UNITY_BUILD ${NESTRAY_UNITY} UNITY_BUILD_MODE GROUP
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set_property(SOURCE ${compiled_alone} PROPERTY UNITY_GROUP)
# These take long to optimise, and run once. Not -O0: the linker may pick their copy of an inline
# function for the whole program.
set_property(SOURCE formats/gltf/json.cpp base/system/flag_parser.cpp cli/json.cpp viewer/documents.cpp
  PROPERTY COMPILE_OPTIONS -O1)

target_include_directories(nestray_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(nestray_core SYSTEM PRIVATE
  "${STB_INCLUDE_DIR}" "${TINYOBJLOADER_INCLUDE_DIR}" "${DEFLATE_INCLUDE_DIR}"
  "${TINYGLTF_INCLUDE_DIR}" "${LCMS_INCLUDE_DIR}" "${EXIF_INCLUDE_DIR}" "${TINYEXR_INCLUDE_DIR}"
  "${FREETYPE_INCLUDE_DIR}" "${CLIPPER_INCLUDE_DIR}")
set_property(SOURCE formats/font/font.cpp
  PROPERTY COMPILE_DEFINITIONS NESTRAY_DEFAULT_FONT="${NESTRAY_DEFAULT_FONT}")
target_compile_definitions(nestray_core
  PUBLIC NESTRAY_VERSION="${PROJECT_VERSION}" PRIVATE TINYOBJLOADER_USE_DOUBLE)
if(NOT NESTRAY_ALL_SIMD)
  target_compile_definitions(nestray_core PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
# See accel/cpu_targets.cpp. A later Highway has further targets, and is left to find them itself.
if(hwy_VERSION VERSION_LESS 1.0.4)
  set_property(SOURCE accel/cpu_targets.cpp PROPERTY COMPILE_DEFINITIONS NESTRAY_FINDS_CPU_TARGETS)
  target_link_options(nestray_core INTERFACE "LINKER:--as-needed")
endif()
target_link_libraries(nestray_core
  PUBLIC fmt::fmt
  PRIVATE TBB::tbb hwy::hwy CLI11::CLI11 nlohmann_json::nlohmann_json Eigen3::Eigen
    Iconv::Iconv "${DEFLATE_LIBRARY}" "${TINYGLTF_LIBRARY}" "${LCMS_LIBRARY}" "${EXIF_LIBRARY}"
    "${FREETYPE_LIBRARY}" "${CLIPPER_LIBRARY}" ZLIB::ZLIB ${CMAKE_DL_LIBS})

include(../cmake/EmbedPage.cmake)
nestray_embed_page(nestray viewer)
nestray_embed_page(nestray_core regression)
target_link_libraries(nestray PRIVATE nestray_core nlohmann_json::nlohmann_json)
if(NESTRAY_SANITIZE)
  target_compile_definitions(nestray PRIVATE NESTRAY_SANITIZE)
endif()

include(../cmake/Companions.cmake)

target_link_libraries(nestray_library PRIVATE nestray_core)
target_link_options(nestray_library PRIVATE "LINKER:--exclude-libs,ALL")
target_compile_features(nestray_library PUBLIC cxx_std_20)
target_include_directories(nestray_library PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# Programs compile unchanged against a later release, but must be compiled again.
set_target_properties(nestray_library PROPERTIES OUTPUT_NAME nestray EXPORT_NAME nestray
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
