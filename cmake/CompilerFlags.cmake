add_compile_options(-Wall -Wextra -Wconversion -Wshadow)
if(NESTRAY_WERROR)
  add_compile_options(-Werror)
endif()

# A project that fetches this one may name no build type, and still wants it fast.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")

# A fused multiply-add rounds differently from its parts. That would open cracks between triangles,
# and let a pixel depend on whether its ray travelled in a packet.
add_compile_options(-ffp-contract=off)
# Neither changes a result. They let loops with square roots and choices become SIMD code.
add_compile_options(-fno-math-errno -fno-trapping-math)
# Packing the x and y of one vector into a register stalls on stores, and costs more than it gains.
add_compile_options(-fno-tree-slp-vectorize)

if(NESTRAY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
  # Under ASan, g++ warns falsely of uninitialised values inside <regex> (its bug 105616).
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

# g++ 12 warns falsely of overlap in "text" + std::string (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

# The pragma on a loop over lanes is a hint, and clang warns wherever it does not take it.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_compile_options(-Wno-pass-failed)
endif()
