cmake_minimum_required(VERSION 3.21)
project(robot_arm CXX)

if(NESTRAY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(nestray GIT_REPOSITORY "${NESTRAY_GIT_URL}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(nestray)
else()
  find_package(nestray 0.2 REQUIRED)
endif()

add_executable(robot_arm robot_arm.cpp)
target_link_libraries(robot_arm PRIVATE nestray::nestray)
