add_executable(dump_shaders main.cpp)
target_link_libraries(dump_shaders PRIVATE quadrel::scenery quadrel_options fmt::fmt)
