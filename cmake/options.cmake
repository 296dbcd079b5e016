# How the project's own code is compiled. Without contraction, generated worlds are the same with
# and without fused multiply-add.
add_library(quadrel_options INTERFACE)
target_compile_features(quadrel_options INTERFACE cxx_std_20)
target_include_directories(quadrel_options INTERFACE ${PROJECT_SOURCE_DIR}/src)

# Precompiles the headers that most files of `target` include, for a file-by-file build. Parsing them
# would otherwise take most of each file's time.
function(quadrel_precompile target)
  if(QUADREL_PRECOMPILE_HEADERS)
    set(headers algorithm array atomic chrono cmath filesystem fstream functional map memory numeric
      optional set span string unordered_map vector fmt/format.h ${ARGN})
    list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${headers})
  endif()
endfunction()

if(MSVC)
  target_compile_options(quadrel_options INTERFACE
    /utf-8 /bigobj /permissive- /Zc:preprocessor /fp:precise /constexpr:steps100000000
    /wd4068 /wd5030)  # Unknown pragmas and attributes, which are hints for GCC.
else()
  target_compile_options(quadrel_options INTERFACE
    -Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>
    -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno -fno-trapping-math
    $<$<BOOL:${QUADREL_WARNINGS_AS_ERRORS}>:-Werror>)
  # For code that takes longer to optimise than it ever runs.
  set(quadrel_light_optimisation $<$<CONFIG:Release>:-O1>)
  set(quadrel_no_optimisation -O0)
endif()
if(EMSCRIPTEN)
  # There, it also takes longer to download.
  set(quadrel_light_optimisation -Oz)
  set(quadrel_no_optimisation -Oz)
endif()
if(WIN32)
  target_compile_definitions(quadrel_options INTERFACE
    NOMINMAX WIN32_LEAN_AND_MEAN SDL_MAIN_HANDLED _CRT_SECURE_NO_WARNINGS)
endif()

# An executable. On Windows it gets arguments and file names in UTF-8, and the stack that Linux gives.
function(quadrel_executable name)
  add_executable(${name} ${ARGN})
  set(manifest ${PROJECT_SOURCE_DIR}/cmake/windows.manifest)
  if(MSVC)
    target_sources(${name} PRIVATE ${manifest})
    target_link_options(${name} PRIVATE /STACK:8388608)
  elseif(WIN32)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/manifest.rc CONTENT "1 24 \"${manifest}\"\n")
    target_sources(${name} PRIVATE ${PROJECT_BINARY_DIR}/manifest.rc
      ${PROJECT_SOURCE_DIR}/src/quadrel/base/platform/mingw_utf8.c)
    target_link_options(${name} PRIVATE -static LINKER:--stack,8388608,--wrap=mbrtowc)
  endif()
endfunction()
