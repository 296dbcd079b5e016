// The small texts and tags that describe pictures. The first byte chooses which.
#include "quadrel/formats/bank/bank_settings.hpp"
#include "quadrel/formats/bank/texture_names.hpp"
#include "quadrel/formats/image/codecs.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"
#include "quadrel/formats/terrain/terrain_import.hpp"
#include "support/harness.hpp"

void quadrel::fuzz::exercise(std::span<const uint8_t> input) {
  static BuiltInArt builtIn(QUADREL_SOURCE_DIR "/assets");
  if (input.empty()) return;
  const std::span<const uint8_t> rest = input.subspan(1);
  if (input[0] == 'e') {
    exifOrientation(rest);
  } else if (input[0] == 'b') {
    readBankSettings(scratchFile(kBankSettingsFile, rest));
  } else if (input[0] == 't') {
    static const Path kFolder = [] {
      Path folder = scratchFile("terrain", {});
      remove(folder);
      writeTerrain(generate({Preset::Blank, 4}, builtIn.overworld()).world, folder, {});
      return folder;
    }();
    scratchFile("terrain/terrain.json", rest);
    readTerrain({.document = kFolder}, builtIn, {});
  } else {
    guessTextureName(std::string(rest.begin(), rest.end()));
  }
}
