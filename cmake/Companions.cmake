# The modules and the program that only some jobs load. See base/system/companion.h. Each but the
# viewer's is built only if its library was found.

set(nestray_companions "")

macro(nestray_companion target)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  add_dependencies(nestray ${target})
  add_dependencies(nestray_library ${target})
  list(APPEND nestray_companions ${target})
endmacro()

add_library(nestray_http MODULE viewer/http.cpp)
nestray_companion(nestray_http fmt::fmt nestray_httplib)

macro(nestray_decoder name library folder)
  if(${library}_LIBRARY AND ${library}_INCLUDE_DIR)
    add_library(nestray_${name} MODULE ${folder}/${name}_module.cpp)
    target_include_directories(nestray_${name} SYSTEM PRIVATE "${${library}_INCLUDE_DIR}")
    nestray_companion(nestray_${name} "${${library}_LIBRARY}")
  endif()
endmacro()
nestray_decoder(draco DRACO formats/gltf/compression)
nestray_decoder(meshopt MESHOPT formats/gltf/compression)
nestray_decoder(webp WEBP image/codecs)

if(COIN_LIBRARY AND COIN_INCLUDE_DIR)
  file(GLOB sources CONFIGURE_DEPENDS formats/inventor/coin/*.cpp)
  add_executable(nestray-inventor ${sources})
  set_target_properties(nestray-inventor PROPERTIES
    UNITY_BUILD ${NESTRAY_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(nestray-inventor PRIVATE -O1)
  target_include_directories(nestray-inventor SYSTEM PRIVATE "${COIN_INCLUDE_DIR}")
  nestray_companion(nestray-inventor nestray_core "${COIN_LIBRARY}" ZLIB::ZLIB)
endif()

file(RELATIVE_PATH folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/nestray")
target_compile_definitions(nestray_core PRIVATE NESTRAY_COMPANION_FOLDER="${folder}")
set(nestray_companions ${nestray_companions} PARENT_SCOPE)
