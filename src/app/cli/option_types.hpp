// Value types and groups of options, for the command-line parser.
#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/options.hpp"

namespace quadrel::app {

/// An option of the form WIDTHxHEIGHT, with each dimension in [1, `maxSize`].
CLI::Option* addSize(CLI::App& command, const char* flag, int& width, int& height, int maxSize,
                     const char* help);

/// Unlike `CLI::Range`, this rejects NaN. It edits the text, so add it with `transform`.
CLI::Validator makeRangeValidator(double min, double max);

void addSourceOptions(CLI::App& command, Source& source);
void addExportOptions(CLI::App& command, Options& options);

}  // namespace quadrel::app
