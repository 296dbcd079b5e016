find_package(CLI11 REQUIRED)
find_package(SDL2 REQUIRED)
include(${PROJECT_SOURCE_DIR}/third_party/imgui.cmake)

# All but `main` is a library, so that tests can call it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/platform/web/")
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/(desktop|progress_dialog|commands)\\.cpp$")
endif()
file(GLOB cases CONFIGURE_DEPENDS bench/*cases.cpp)
file(GLOB parsers CONFIGURE_DEPENDS cli/*options.cpp)
list(REMOVE_ITEM sources ${cases} ${parsers})
add_library(quadrel_bench_cases OBJECT ${cases})
add_library(quadrel_option_parsers OBJECT ${parsers})
add_library(quadrel_app STATIC ${sources}
  $<TARGET_OBJECTS:quadrel_bench_cases> $<TARGET_OBJECTS:quadrel_option_parsers>)
foreach(target quadrel_app quadrel_bench_cases quadrel_option_parsers)
  target_link_libraries(${target}
    PUBLIC quadrel::formats quadrel::scenery quadrel_options fmt::fmt SDL2::SDL2
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json quadrel_imgui)
  target_compile_options(${target} PRIVATE $<$<CONFIG:None>:${quadrel_no_optimisation}>)
endforeach()
quadrel_precompile(quadrel_app quadrel/formats/source.hpp imgui.h)
quadrel_precompile(quadrel_bench_cases quadrel/formats/source.hpp)

# The libraries do the heavy work, so only what the benchmark times is fully optimised here.
target_compile_options(quadrel_app PRIVATE ${quadrel_light_optimisation})
target_compile_options(quadrel_option_parsers PRIVATE ${quadrel_no_optimisation})
target_compile_definitions(quadrel_option_parsers PRIVATE QUADREL_VERSION="${PROJECT_VERSION}")

add_subdirectory(platform/web)
if(EMSCRIPTEN)
  return()
endif()

quadrel_executable(quadrel main.cpp)
target_link_libraries(quadrel PRIVATE quadrel_app)

# The program looks for its art here, beside itself, before the installed place.
if(WIN32)
  file(COPY ${PROJECT_SOURCE_DIR}/assets DESTINATION ${PROJECT_BINARY_DIR})
else()
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets SYMBOLIC)
endif()
