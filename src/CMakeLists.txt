# Each folder may include only those before it in this list. tools/check-layers reads it.
set(layers base math image scene assets syntax evaluate trace render job inspect cli)

set(sources "")
foreach(layer IN LISTS layers)
  file(GLOB layer_sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  list(APPEND sources ${layer_sources})
endforeach()
list(FILTER sources EXCLUDE REGEX "cli/main.cpp$")

add_library(nestray_core STATIC ${sources})
target_include_directories(nestray_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(nestray_core SYSTEM PRIVATE
  "${STB_INCLUDE_DIR}" "${TINYOBJLOADER_INCLUDE_DIR}" "${DEFLATE_INCLUDE_DIR}")
target_compile_definitions(nestray_core PRIVATE TINYOBJLOADER_USE_DOUBLE)
target_link_libraries(nestray_core
  PUBLIC fmt::fmt
  PRIVATE TBB::tbb hwy::hwy CLI11::CLI11 nlohmann_json::nlohmann_json "${DEFLATE_LIBRARY}")
if(NOT NESTRAY_ALL_SIMD)
  target_compile_definitions(nestray_core PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
set_property(SOURCE cli/commands.cpp PROPERTY COMPILE_DEFINITIONS NESTRAY_VERSION="${PROJECT_VERSION}")

# Parsing the standard library anew for each file would double the time of a first build.
target_precompile_headers(nestray_core PRIVATE
  <algorithm> <array> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <optional>
  <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h>)
# These take long to optimise, and run once.
set_property(SOURCE job/flag_parser.cpp inspect/json.cpp PROPERTY COMPILE_OPTIONS -O0)
set_property(SOURCE job/flag_parser.cpp inspect/json.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)

add_executable(nestray cli/main.cpp)
target_link_libraries(nestray PRIVATE nestray_core)
