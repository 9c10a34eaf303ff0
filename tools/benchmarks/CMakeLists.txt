# The kernel benchmark is the only thing that links Embree, and is built only when asked for.
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)

add_executable(nestray_kernel_bench EXCLUDE_FROM_ALL kernel_main.cpp kernel_embree.cpp)
target_include_directories(nestray_kernel_bench SYSTEM PRIVATE "${EMBREE_INCLUDE_DIR}")
target_link_libraries(nestray_kernel_bench PRIVATE nestray_core "${EMBREE_LIBRARY}")

# Likewise, only the benchmark of inverse kinematics links Orocos KDL, whose headers include Eigen's.
find_path(KDL_INCLUDE_DIR kdl/chain.hpp REQUIRED)
find_library(KDL_LIBRARY orocos-kdl REQUIRED)

add_executable(nestray_reach_bench EXCLUDE_FROM_ALL reach_main.cpp)
target_include_directories(nestray_reach_bench SYSTEM PRIVATE "${KDL_INCLUDE_DIR}")
target_link_libraries(nestray_reach_bench PRIVATE nestray_core Eigen3::Eigen "${KDL_LIBRARY}")

add_executable(nestray_library_bench EXCLUDE_FROM_ALL library_main.cpp)
target_link_libraries(nestray_library_bench PRIVATE nestray::nestray)
