#pragma once

#include "app/explorer/tools/tool_manager.hpp"

namespace quadrel::app {

/// Returns why the materials of `world` cannot be changed, or an empty string if they can.
std::string_view findMaterialObstacle(const World& world);

/// Edits to the whole of the open world, with their dialogs. Each keeps the painting, and is one
/// undo step. Call them between frames.
class WorldCommands {
 public:
  WorldCommands(ToolManager& tools, UiState& ui, BuiltInArt& builtIn)
      : tools_(tools), ui_(ui), builtIn_(builtIn) {}

  /// Replaces the bank with the result of `transform`, which must keep the order of the materials.
  void editBank(const std::function<Bank(const Bank&)>& transform);
  void swapMaterials(int firstIndex, int secondIndex);
  /// Adds a texture, or the materials of a directory. With `replacedIndex`, the first of them
  /// replaces that material's images instead.
  void importTexture(const Path& path, std::optional<int> replacedIndex = std::nullopt);
  void askToImportTexture(std::optional<int> replacedIndex = std::nullopt);
  void askToRemoveMaterial(int materialIndex);
  /// Adds the bank of `source`, whose materials replace those of the same names.
  void mergeBank(const Source& source);
  /// Adds the autotiles of a sheet.
  void addSheet(const Path& path);
  /// Reads the bank and the sheets of the document's source again.
  void reloadArt();

  /// Transfers the painting to the mesh `source.surface`.
  void refitMesh(const Source& source);
  void askToImportHeightmap();
  /// Asks for the height range of `path`, and asks again if the heights would remove water. If
  /// `createWorld` is set, it is offered as an alternative.
  void offerHeightmap(const Path& path, const Action& createWorld = {});

  void autoPaintAll();
  void clearTint();
  void repairTiling();

 private:
  const World& getWorld() const { return tools_.getDocument().getWorld(); }
  /// Runs `read` on a background thread, and then shows the warnings that it appended.
  void readFiles(const std::string& title, const std::function<void(Notices&)>& read);
  void replaceArt(const Art& art);
  void importHeightmap(const Source& source);

  ToolManager& tools_;
  UiState& ui_;
  BuiltInArt& builtIn_;
};

}  // namespace quadrel::app
