// Ryzom's landscapes: a folder with a NeL bank, its images and zones anywhere beneath it.
#pragma once

#include "quadrel/formats/source.hpp"

namespace quadrel {

/// The cells are as stored, faults included. A `bank` that is not empty is used instead of the
/// folder's. The world has no autotiles.
Loaded readNelLandscape(const Path& folder, const Path& bank = {}, const Progress& progress = {});

/// Writes each zone of `sourceFolder` to the same place in `outputFolder`, with the world's cells
/// and every other byte as it was. A bank beneath the source is copied too, with the images that it
/// uses, so that the output opens by itself. `bank` is as it was for reading.
///
/// It commits as `ExportTransaction` does, and returns that commit's notices. It throws if the
/// world's patches or bank are not the source's, or if a file of the source would be replaced
/// without `overwriteSource`.
Notices writeNelZones(const World& world, const Path& sourceFolder, const Path& outputFolder,
                      bool overwriteSource, const Path& bank = {}, const Progress& progress = {});

/// A bank for worlds that are solved here. Each set keeps its place, and gains any tile that the
/// solver needs and it lacks.
Bank lendNelBank(const Path& path, Notices& notices);

}  // namespace quadrel
