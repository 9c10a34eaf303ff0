# Each folder may include only those before it in this list. tools/check-layers reads it.
set(layers base math image scene motion assets syntax evaluate trace render job export inspect cli)
# Each of these is a whole library's code, or includes itself.
set(compiled_alone
  assets/tinyobjloader.cpp image/decode.cpp image/encode.cpp inspect/json.cpp job/flag_parser.cpp
  motion/reach_step.cpp trace/kernel.cpp)

add_library(nestray_core STATIC)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "cli/main.cpp$")
  target_sources(nestray_core PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
endforeach()

# Compiling each folder as one file takes less than half the time. So two files of one folder must
# not give a private function or type the same name.
set_target_properties(nestray_core PROPERTIES UNITY_BUILD ${NESTRAY_UNITY} UNITY_BUILD_MODE GROUP)
set_property(SOURCE ${compiled_alone} PROPERTY UNITY_GROUP)
# These take long to optimise, and run once.
set_property(SOURCE job/flag_parser.cpp inspect/json.cpp PROPERTY COMPILE_OPTIONS -O0)

target_include_directories(nestray_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(nestray_core SYSTEM PRIVATE
  "${STB_INCLUDE_DIR}" "${TINYOBJLOADER_INCLUDE_DIR}" "${DEFLATE_INCLUDE_DIR}"
  "${TINYGLTF_INCLUDE_DIR}")
target_compile_definitions(nestray_core PRIVATE
  TINYOBJLOADER_USE_DOUBLE NESTRAY_VERSION="${PROJECT_VERSION}")
if(NOT NESTRAY_ALL_SIMD)
  target_compile_definitions(nestray_core PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
target_link_libraries(nestray_core
  PUBLIC fmt::fmt
  PRIVATE TBB::tbb hwy::hwy CLI11::CLI11 nlohmann_json::nlohmann_json Eigen3::Eigen
    "${DEFLATE_LIBRARY}" "${TINYGLTF_LIBRARY}")

add_executable(nestray cli/main.cpp)
target_link_libraries(nestray PRIVATE nestray_core)
