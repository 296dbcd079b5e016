// The parts of a `.quadrel` file that `world_file.cpp` delegates to the files beside it.
#pragma once

#include "quadrel/base/notices.hpp"
#include "quadrel/formats/built_in.hpp"
#include "quadrel/formats/native/block_file.hpp"

namespace quadrel {

// The art. Built-in art is stored by name, and any other is embedded.

/// Names and counts go to `description`, which is written first.
void describeArt(const Art& art, ByteWriter& description);
/// The pictures of the art that is carried.
void writePictures(const Art& art, BlockWriter& blocks);

/// Reads what both of those wrote. Built-in art comes in the file's order. Any that this build
/// lacks gets a plain stand-in and a notice.
Art readArt(ByteReader& description, BlockReader& blocks, BuiltInArt& builtIn, Notices& notices);

// The tile table, which identifies each tile by its material, shape and variant.

/// Entry n of the table is tile n of `tiles`. Entry 0, which is no tile, is not written.
void describeTiles(const TileSet& tiles, ByteWriter& description);

/// The tile of `tiles` for each entry. Where a material has fewer variants than it had, they wrap.
/// An entry that the bank cannot draw is 0.
std::vector<TileId> readTiles(ByteReader& description, const TileSet& tiles);

// The tagged sections at the end of the file. A new part of a world gets a new tag.

/// Writes a section for each part that the world has.
void writeSections(const World& world, BlockWriter& blocks);
/// Reads to the end of the file. An unknown section is an error if it is marked as essential, and
/// is otherwise kept in `World::unknownSections`, with a notice.
void readSections(BlockReader& blocks, World& world, std::span<Cell> cells, BuiltInArt& builtIn,
                  Notices& notices);

/// The number of blocks after the header of the section that holds a bank's plants.
uint32_t plantBlockCount(const Bank& bank);
/// Adds each material's growths to the section's `header`, and writes it and then the models.
void writePlants(const Bank& bank, ByteWriter header, BlockWriter& blocks);
void readPlants(ByteReader& header, BlockReader& blocks, Bank& bank, BuiltInArt& builtIn,
                Notices& notices);

}  // namespace quadrel
