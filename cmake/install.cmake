# `cmake --install` and the Debian package: libraries, headers, art, notices and the program.
include(CMakePackageConfigHelpers)

set(libraries base tiling art world mesh formats)
if(QUADREL_BUILD_RENDERER)
  list(APPEND libraries render scenery)
endif()
# The program finds this from its own place, so it does not follow CMAKE_INSTALL_DATADIR.
set(asset_folder share/quadrel)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quadrel)

# The interface that the manual describes. The headers that these include are installed with them.
set(headers_base error limits progress)
set(headers_tiling audit painter solver)
set(headers_art art)
set(headers_world clearance editor picker presets regions vegetation)
set(headers_mesh mesh_world)
set(headers_formats
  source registry/exporter gltf/glb_export image/png_writer native/world_file terrain/terrain_export)
set(headers_render baker tile_renderer)
set(headers_scenery scene)

function(install_header header)
  cmake_path(GET header PARENT_PATH folder)
  get_property(done GLOBAL PROPERTY quadrel_installed_headers)
  if(NOT header IN_LIST done)
    set_property(GLOBAL APPEND PROPERTY quadrel_installed_headers ${header})
    install(FILES src/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
    file(STRINGS src/${header} included REGEX "^#include \"")
    list(TRANSFORM included REPLACE "^#include \"(.*)\".*" "\\1")
    foreach(next IN LISTS included)
      install_header(${next})
    endforeach()
  endif()
endfunction()

foreach(library IN LISTS libraries)
  install(TARGETS quadrel_${library} EXPORT ${library})
  install(EXPORT ${library} NAMESPACE quadrel:: DESTINATION ${package_folder})
  foreach(header IN LISTS headers_${library})
    install_header(quadrel/${library}/${header}.hpp)
  endforeach()
endforeach()

configure_package_config_file(cmake/quadrel-config.cmake.in package/quadrel-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS asset_folder)
write_basic_package_version_file(package/quadrel-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
install(FILES third_party/dependencies.cmake DESTINATION ${package_folder})
install(DIRECTORY assets/ DESTINATION ${asset_folder})

# The notices of the code that is compiled in, from the very packages that supplied it.
install(FILES third_party/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
foreach(package fonts-roboto-unhinted libcli11-dev libfmt-dev libglm-dev libimgui-dev
                libfast-float-dev libtomlplusplus-dev nlohmann-json3-dev python3-glad)
  install(FILES /usr/share/doc/${package}/copyright
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}.txt OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME Apache-2.0.txt OPTIONAL)

if(QUADREL_BUILD_APP)
  install(TARGETS quadrel DESTINATION bin)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "Quadrel" CACHE STRING "The Debian package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION
    "Solves, draws and paints tiled ground, and exports it. Includes the static libraries.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # SDL loads these at run time, so they cannot be found from the program's links.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
  include(CPack)
endif()
