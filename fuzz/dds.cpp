#include "quadrel/formats/nel/nel_records.hpp"
#include "support/harness.hpp"

void quadrel::fuzz::exercise(std::span<const uint8_t> input) { nel::parseDds(input, "input"); }
