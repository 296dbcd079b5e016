// `export --format blob` and its like, which need art and no world.
#include <fmt/format.h>

#include <bit>

#include "app/cli/commands.hpp"
#include "quadrel/art/bank_edits.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"

namespace quadrel::app {

SheetRequest prepareSheet(const Options& options, BuiltInArt& builtIn, Art& art, Notices& notices) {
  Source source = options.source;
  SheetRequest request{.tileSize = options.exportRequest.cellPixels};
  if (!request.tileSize) request.tileSize = source.tileSize;
  const bool isAutotileSheet = options.isAutotileSheet();
  // A bank's own tiles are a power of two. They are made large enough, and then scaled.
  source.tileSize.reset();
  if (request.tileSize > 128 && request.tileSize <= limits::kTilePixels &&
      !nel::isBankFile(source.bank))
    source.tileSize = static_cast<int>(std::bit_ceil(static_cast<unsigned>(*request.tileSize)));
  if (!source.document.empty()) {
    Loaded loaded = loadSource(source, builtIn);
    art = loaded.world.art;
    notices = std::move(loaded.notices);
  } else {
    if (isAutotileSheet) art.autotiles = loadAutotiles(source, builtIn, notices);
    if (!isAutotileSheet || !options.over.empty()) art.bank = loadBank(source, builtIn, notices);
  }

  if (!options.over.empty()) request.over = materialNamed(*art.bank, options.over);
  if (isAutotileSheet) {
    const auto kinds = std::ranges::count(*art.autotiles, 0, &Autotile::outsideOf);
    if (!options.kind && kinds > 1)
      throw Error(Cause::Malformed,
                  fmt::format("there are {} kinds; choose one with --kind", kinds));
    request.kind = options.kind.value_or(1);
  } else if (!options.material.empty()) {
    request.material = materialNamed(*art.bank, options.material);
  } else if (art.bank->materials.size() != 1) {
    throw Error(Cause::Malformed,
                fmt::format("a sheet is of one autotile, given by --kind, or of one --material: {}",
                            fmt::join(materialNames(*art.bank), ", ")));
  }
  return request;
}

}  // namespace quadrel::app
