# A game's project, with Quadrel's source as a part of it.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

add_subdirectory(../.. quadrel)
if(TARGET quadrel OR TARGET test_main)
  message(FATAL_ERROR "Embedding must not bring the program or the tests")
endif()

add_executable(solve ../../examples/solve.cpp)
target_link_libraries(solve PRIVATE quadrel::tiling)
