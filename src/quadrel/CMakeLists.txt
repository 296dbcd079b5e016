# Builds a library from the directory `name` and any DIRECTORIES. Each uses only those above it.
function(quadrel_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMMON_HEADER" "PUBLIC;PRIVATE;DIRECTORIES")
  list(TRANSFORM arg_DIRECTORIES APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${arg_DIRECTORIES})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/platform/posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "/platform/windows\\.cpp$")
  endif()
  add_library(quadrel_${name} STATIC ${sources})
  add_library(quadrel::${name} ALIAS quadrel_${name})
  set_target_properties(quadrel_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(quadrel_${name} PUBLIC cxx_std_20)
  target_include_directories(quadrel_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(quadrel_${name}
    PUBLIC ${arg_PUBLIC}
    PRIVATE ${arg_PRIVATE} fmt::fmt $<BUILD_INTERFACE:quadrel_options>)
  if(arg_COMMON_HEADER)
    quadrel_precompile(quadrel_${name} quadrel/${arg_COMMON_HEADER})
  endif()
endfunction()

# Code that is not Quadrel's is compiled apart, and without warnings.
function(quadrel_add_foreign_source target source)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -w)
endfunction()

quadrel_library(base PRIVATE Threads::Threads)
quadrel_library(tiling COMMON_HEADER tiling/surface.hpp PUBLIC quadrel::base)
if(QUADREL_SOLVER_ONLY)
  return()
endif()
quadrel_library(art COMMON_HEADER art/bank.hpp PUBLIC quadrel::tiling glm::glm PRIVATE quadrel::stb)
quadrel_library(world COMMON_HEADER world/world.hpp DIRECTORIES generate PUBLIC quadrel::art)
quadrel_library(mesh COMMON_HEADER world/world.hpp PUBLIC quadrel::world)
quadrel_library(formats COMMON_HEADER formats/source.hpp PUBLIC quadrel::mesh
  PRIVATE quadrel::stb quadrel::spng tomlplusplus::tomlplusplus quadrel::squish quadrel::tinyexr
          quadrel::meshoptimizer tinyobjloader::tinyobjloader pugixml::pugixml TIFF::TIFF quadrel::zstd
          quadrel::isal ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          $<BUILD_INTERFACE:FastFloat::fast_float>)
if(NOT QUADREL_stb_LIBRARY)
  quadrel_add_foreign_source(quadrel_art ${PROJECT_SOURCE_DIR}/third_party/stb.c)
endif()

# Links an optional decoder if `option` is on. Only `source` sees the option, as a macro.
function(quadrel_add_decoder option library source)
  if(${option})
    target_link_libraries(quadrel_formats PRIVATE ${library})
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS ${option}=1)
  endif()
endfunction()
quadrel_add_decoder(QUADREL_WITH_DRACO quadrel::draco formats/gltf/draco_mesh.cpp)
quadrel_add_decoder(QUADREL_WITH_WEBP quadrel::webp formats/image/webp_file.cpp)

if(QUADREL_BUILD_RENDERER)
  include(${PROJECT_SOURCE_DIR}/third_party/glad.cmake)
  quadrel_library(render COMMON_HEADER world/world.hpp
    PUBLIC quadrel::world $<BUILD_INTERFACE:quadrel_glad_headers>)
  quadrel_library(scenery COMMON_HEADER world/world.hpp PUBLIC quadrel::render)
  quadrel_add_foreign_source(quadrel_render ${QUADREL_GLAD_SOURCE})

  # Each shader becomes a raw string. Changing one configures the build again.
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
  set(embedded "")
  foreach(shader IN LISTS shaders)
    file(READ ${shader} text)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/shaders ${shader})
    string(APPEND embedded "{\"${name}\", R\"glsl(${text})glsl\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/embedded_shaders.inc CONTENT "@embedded@" @ONLY)
  target_include_directories(quadrel_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endif()
