#pragma once

#include "app/cli/options.hpp"
#include "quadrel/formats/sheet/sheet_export.hpp"

namespace quadrel::app {

/// Returns the exit status. Throws for bad input.
int run(const Options& options);

/// The `bench` command. Returns its report.
std::string bench(World& world, BuiltInArt& builtIn, const Options& options,
                  const Progress& progress);

/// Reads the art that the options call for into `art`, and finds what they name in it.
SheetRequest prepareSheet(const Options& options, BuiltInArt& builtIn, Art& art, Notices& notices);

}  // namespace quadrel::app
