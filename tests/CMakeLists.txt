find_package(doctest REQUIRED)

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest quadrel_options fmt::fmt)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS QUADREL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is quicker to compile than to optimise.
target_compile_options(test_main PUBLIC ${quadrel_light_optimisation})

# The tests of real data are apart, as NAME_data, which exits with this status if any data is absent.
set(skip_status 77)

function(quadrel_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg DATA COMMON_HEADER "DIRECTORIES;LIBRARIES;ARGUMENTS")
  list(TRANSFORM arg_DIRECTORIES APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_DIRECTORIES})
  quadrel_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_main ${arg_LIBRARIES})
  quadrel_precompile(${name}_tests doctest/doctest.h quadrel/${arg_COMMON_HEADER})
  add_test(NAME ${name} COMMAND ${name}_tests --test-suite-exclude=data ${arg_ARGUMENTS})
  if(arg_DATA)
    add_test(NAME ${name}_data COMMAND ${name}_tests --test-suite=data)
    set_tests_properties(${name}_data PROPERTIES SKIP_RETURN_CODE ${skip_status})
  endif()
endfunction()

quadrel_tests(solver COMMON_HEADER tiling/painter.hpp DIRECTORIES tiling LIBRARIES quadrel::tiling)
if(QUADREL_SOLVER_ONLY)
  return()
endif()
quadrel_tests(library DATA COMMON_HEADER formats/source.hpp DIRECTORIES art world formats
  LIBRARIES quadrel::formats quadrel::stb)

if(QUADREL_BUILD_APP)
  quadrel_tests(image DATA COMMON_HEADER formats/source.hpp DIRECTORIES render explorer
    LIBRARIES quadrel_app quadrel::stb ARGUMENTS ${QUADREL_IMAGE_TEST_ARGUMENTS})
  set(suites commands engines heights inputs meshes outputs settings shaders window)
  if(WIN32)
    set(suites commands)  # The others use signals, X11 and Linux programs.
  endif()
  foreach(name IN LISTS suites)
    set(command python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/app/run_suite.py test_${name})
    set(tests ${name})
    add_test(NAME ${name} COMMAND ${command})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS app/test_${name}.py)
    file(STRINGS app/test_${name}.py data_uses REGEX "self\\.real\\(")
    if(data_uses)
      list(APPEND tests ${name}_data)
      add_test(NAME ${name}_data COMMAND ${command} --data)
    endif()
    set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE ${skip_status} ENVIRONMENT
      "QUADREL_PROGRAM=$<TARGET_FILE:quadrel>;QUADREL_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}")
  endforeach()
endif()
