#include "quadrel/formats/mesh/mesh_source.hpp"

#include <fmt/core.h>

#include "quadrel/formats/gltf/gltf_model.hpp"
#include "quadrel/mesh/mesh_world.hpp"

namespace quadrel {

bool isMeshFile(const Path& path) {
  return (extensionOf(path) == ".obj" || isGltfFile(path)) && !isFolder(path);
}

Loaded loadSurface(const Source& source, BuiltInArt& builtIn, const Progress& progress,
                   const World* earlier) {
  progress.report("Reading the mesh", 0);
  InputMesh file = readMeshFile(source.surface);
  Loaded before;
  if (earlier == nullptr && !source.document.empty()) {
    before = loadSource({.document = source.document, .bank = source.bank, .repair = source.repair},
                        builtIn, progress);
    earlier = &before.world;
  }
  Notices& notices = before.notices;
  applyUpAxis(file, source.upAxis, earlier, notices);
  MeshOptions options{.cellSize = source.cellSize, .seed = source.preset.seed, .earlier = earlier};
  Art art;
  if (earlier != nullptr) {
    art = earlier->art;
    options.seed = earlier->seed;
    options.cellSize = source.cellSize.value_or(earlier->geometry.cellSize);
    options.sharpAngle = earlier->geometry.sharpAngle.value_or(options.sharpAngle);
  } else {
    art = {loadBank(source, builtIn, notices), loadAutotiles(source, builtIn, notices)};
    const Path saved = Path(source.surface).replace_extension(".quadrel");
    if (std::error_code absent; exists(saved, absent)) {
      notices.push_back(
          fmt::format("this starts afresh; to keep the painting of {}, open that with "
                      "--surface {}, or drop the mesh on it",
                      saved.string(), source.surface.string()));
    }
  }
  options.sharpAngle = source.sharpAngle.value_or(options.sharpAngle);
  Loaded loaded = worldOfMesh(file, art, options, progress);
  if (earlier != nullptr) loaded.world.unknownSections = earlier->unknownSections;
  loaded.notices.insert(loaded.notices.begin(), notices.begin(), notices.end());
  return loaded;
}

Source withDroppedMesh(const Source& current, const Path& mesh) {
  Source source;
  if (current.document.empty()) {
    source.preset.seed = current.preset.seed;
    source.bank = current.bank;
    source.tileSize = current.tileSize;
    source.autotiles = current.autotiles;
    source.layout = current.layout;
  }
  source.surface = mesh;
  if (isSameFile(current.surface, mesh)) {
    source.cellSize = current.cellSize;
    source.sharpAngle = current.sharpAngle;
    source.upAxis = current.upAxis;
  }
  return source;
}

}  // namespace quadrel
