#include "quadrel/world/presets.hpp"

#include <fmt/core.h>

#include "quadrel/generate/world_builder.hpp"

namespace quadrel {

Generated generate(const PresetOptions& options, const Art& art, const Progress& progress) {
  if (art.bank->materials.empty())
    throw Error(Cause::Malformed, "a preset needs a bank with at least one material");
  if (options.size < 0 || options.size > limits::kCellsPerSide) {
    throw Error(options.size < 0 ? Cause::Malformed : Cause::TooLarge,
                fmt::format("a size of {} cells; it must be from 1 to {}", options.size,
                            limits::kCellsPerSide));
  }
  for (const auto& [name, value] :
       {std::pair("mountains", options.mountains), std::pair("moisture", options.moisture),
        std::pair("settlement", options.settlement)}) {
    if (const bool inRange = value >= 0 && value <= 2; !inRange)
      throw Error(Cause::Malformed, fmt::format("{} is {}; it must be from 0 to 2", name, value));
  }

  PresetOptions sized = options;
  if (sized.size == 0) sized.size = defaultSize(options.preset);
  progress.report("Making room", 0);
  constexpr std::array kGenerators{generation::island, generation::overworld, generation::planet,
                                   generation::quarry, generation::blank};
  Generated generated = kGenerators[static_cast<int>(options.preset)](sized, art, progress);
  if (generated.size == 0) generated.size = generated.world.surface.patch(0).width;
  return generated;
}

}  // namespace quadrel
