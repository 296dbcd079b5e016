#include "quadrel/formats/nel/nel_landscape.hpp"
#include "support/harness.hpp"
#include "support/nel_files.hpp"

void quadrel::fuzz::exercise(std::span<const uint8_t> input) {
  // Some of the pictures that the seeds name are there, and some are missing.
  [[maybe_unused]] static const std::array kPictures{
      scratchFile("a.dds", test::plainDds(16, 1)), scratchFile("big.dds", test::plainDds(32, 2)),
      scratchFile("glow.dds", test::plainDds(16, 3)),
      scratchFile("mask0.dds", test::plainDds(16, 4))};
  Notices notices;
  const Bank bank = lendNelBank(scratchFile("tiles.bank", input), notices);
  if (!bank.tiles.complete()) std::abort();
  for (const Tile& tile : bank.tiles.tiles().subspan(TileSet::kReservedImages)) {
    if (bank.blockOf(tile.image).colour.width != 2 * bank.tileSize ||
        tile.mask >= bank.masks.size())
      std::abort();
  }
}
