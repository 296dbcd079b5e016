cmake_minimum_required(VERSION 3.21)
project(quadrel VERSION 0.1.0 DESCRIPTION "Real-time terrain tile engine" LANGUAGES C CXX)

option(QUADREL_BUILD_RENDERER "Build the OpenGL renderer" ON)
option(QUADREL_BUILD_APP "Build the quadrel program" ${PROJECT_IS_TOP_LEVEL})
option(QUADREL_BUILD_TESTS "Build the tests, and offer the tools and examples" ${PROJECT_IS_TOP_LEVEL})
option(QUADREL_BUILD_FUZZERS "Build the libFuzzer programs; use the fuzz preset" OFF)
option(QUADREL_INSTALL "Add the rules that install and package Quadrel" ${PROJECT_IS_TOP_LEVEL})
option(QUADREL_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(GNUInstallDirs)
include(third_party/dependencies.cmake)
foreach(library base art formats)
  quadrel_find_dependencies(${library})
endforeach()
find_package(nlohmann_json REQUIRED)

set(quadrel_ASSET_DIR ${PROJECT_SOURCE_DIR}/assets CACHE INTERNAL "The built-in art")

# How the project's own code is compiled. Without contraction, generated worlds are the same with
# and without fused multiply-add.
add_library(quadrel_options INTERFACE)
target_compile_features(quadrel_options INTERFACE cxx_std_20)
target_include_directories(quadrel_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(quadrel_options INTERFACE
  -Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local> -Wno-missing-field-initializers
  -ffp-contract=off -fno-math-errno -fno-trapping-math
  $<$<BOOL:${QUADREL_WARNINGS_AS_ERRORS}>:-Werror>)

if(PROJECT_IS_TOP_LEVEL OR QUADREL_INSTALL)
  add_subdirectory(src/quadrel)
else()
  # A game builds only the libraries that it links.
  add_subdirectory(src/quadrel EXCLUDE_FROM_ALL)
endif()
if(QUADREL_BUILD_APP)
  add_subdirectory(src/app)
endif()
if(QUADREL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/make_art EXCLUDE_FROM_ALL)
  if(QUADREL_BUILD_APP)
    add_subdirectory(tools/dump_shaders EXCLUDE_FROM_ALL)
    add_subdirectory(examples EXCLUDE_FROM_ALL)
  endif()
endif()
if(QUADREL_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(QUADREL_INSTALL)
  include(cmake/install.cmake)
endif()
