// Writes every variant of every shader, as the driver would get it, for a validator to read.
#include <fmt/os.h>

#include <exception>

#include "quadrel/render/drawing/programs.hpp"
#include "quadrel/scenery/scene_programs.hpp"

namespace quadrel {
namespace {

/// Returns each program, for worlds and settings that between them take every branch.
std::vector<gl::ShaderText> listProgramTexts() {
  const World world(Surface(1, 1), {});
  const Atmosphere atmosphere;
  const Lighting direct{.atmosphere = &atmosphere};
  const Lighting full{
      .specular = true, .softShadows = true, .atmosphere = &atmosphere, .hdr = true};
  const gl::Defines artDefines{
      "TILE_PIXELS 128.0",   "MASK_PIXELS 64.0",     "PIECE_PIXELS 64.0",
      "PIECE_LEVELS 5.0",    "PIECE_COLUMN_BITS 4u", "PIECE_ROWS 8.0",
      "RELIEF_STEPS 1000.0", "DETAIL_REPEATS 2.0",   "LATTICE_CELLS 128.0"};
  std::vector<gl::ShaderText> texts{gl::loadShaders("bench/fill.vert", "bench/fill.frag")};
  const auto addPrograms = [&](std::span<const gl::ProgramSource> sources, const Lighting& lighting,
                               gl::Defines defines) {
    std::ranges::copy(artDefines, std::back_inserter(defines));
    std::ranges::copy(getSceneDefines(world, lighting), std::back_inserter(defines));
    gl::ProgramSet programs(sources);
    programs.setDefines(defines);
    for (size_t index = 0; index < programs.getCount(); ++index)
      texts.push_back(programs.getText(index));
  };
  addPrograms(getPassSources(), {}, {"PIXEL_ART"});
  addPrograms(getPassSources(), direct, {"SKIRTS", "BAKED", "AS_STORED"});
  addPrograms(getPassSources(), direct, {"PLANET", "SKIRTS"});
  addPrograms(getPassSources(), full,
              {"ANISOTROPIC", "DISPLACEMENT", "DETAIL", "SCALED", "OCCLUSION_MAPS"});
  for (const Lighting& lighting : {direct, full}) {
    addPrograms(getSceneSources(), lighting, {});
    addPrograms(getSceneSources(), lighting, {"PLANET"});
  }
  return texts;
}

}  // namespace
}  // namespace quadrel

int main(int argc, char** argv) try {
  using namespace quadrel;
  QUADREL_GL_ES_VERSION_3_0 = argc == 3 && std::string_view(argv[2]) == "--es" ? 1 : 0;
  if (argc != (gl::isEs() ? 3 : 2) || argv[1][0] == '-') {
    std::fputs("usage: dump_shaders EXISTING_DIRECTORY [--es]\n", stderr);
    return 2;
  }
  const std::vector<gl::ShaderText> programs = listProgramTexts();
  for (size_t i = 0; i < programs.size(); ++i) {
    fmt::output_file(fmt::format("{}/{}.vert", argv[1], i)).print("{}", programs[i].vertex);
    fmt::output_file(fmt::format("{}/{}.frag", argv[1], i)).print("{}", programs[i].fragment);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "dump_shaders: %s\n", error.what());
  return 1;
}
