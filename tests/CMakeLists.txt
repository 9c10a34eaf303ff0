add_executable(nestray_tests)
file(GLOB folders LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  target_sources(nestray_tests PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
set_target_properties(nestray_tests PROPERTIES UNITY_BUILD ${NESTRAY_UNITY} UNITY_BUILD_MODE GROUP)
set_property(SOURCE support/main.cpp PROPERTY UNITY_GROUP)

# Tests compile several times faster unoptimised. Only the oracle does enough work to need more.
target_compile_options(nestray_tests PRIVATE -O0)
set_property(SOURCE support/oracle.cpp PROPERTY UNITY_GROUP)
set_property(SOURCE support/oracle.cpp PROPERTY COMPILE_OPTIONS -O2)

target_include_directories(nestray_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(nestray_tests PRIVATE
  NESTRAY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" NESTRAY_PROGRAM="$<TARGET_FILE:nestray>")
set_property(SOURCE formats/font_test.cpp PROPERTY UNITY_GROUP)
set_property(SOURCE formats/font_test.cpp
  PROPERTY COMPILE_DEFINITIONS NESTRAY_DEFAULT_FONT="${NESTRAY_DEFAULT_FONT}")
target_link_libraries(nestray_tests PRIVATE
  nestray_core nestray::nestray Catch2::Catch2 nlohmann_json::nlohmann_json)
# The linker keeps the first copy of each inline function, so the optimised library comes before the
# unoptimised tests. That makes the language's tests up to four times as fast.
target_link_options(nestray_tests PRIVATE
  "LINKER:--whole-archive,$<TARGET_FILE:nestray_core>,--no-whole-archive")
add_dependencies(nestray_tests nestray)

include(Catch)
catch_discover_tests(nestray_tests)

add_test(NAME "tools: the layer check finds an include against the flow"
  COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/tools/check-layers.sh" "${PROJECT_SOURCE_DIR}")

add_executable(nestray_editor_words "${PROJECT_SOURCE_DIR}/tools/editors/words.cpp")
target_link_libraries(nestray_editor_words PRIVATE nestray_core)
add_dependencies(nestray_tests nestray_editor_words)
add_test(NAME "tools: both editors have the grammar's words"
  COMMAND bash "${PROJECT_SOURCE_DIR}/tools/editors/update" --check $<TARGET_FILE:nestray_editor_words>)
