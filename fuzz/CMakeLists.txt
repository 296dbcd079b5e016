# A libFuzzer program for each file here. The fuzz preset instruments the libraries.
link_libraries(quadrel::formats quadrel_options)
include_directories(${PROJECT_SOURCE_DIR}/tests)
add_compile_definitions(QUADREL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(write_seeds support/write_seeds.cpp)
