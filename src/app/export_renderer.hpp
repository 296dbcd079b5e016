#pragma once

#include "quadrel/formats/registry/exporter.hpp"
#include "quadrel/render/baker.hpp"

namespace quadrel::app {

/// Draws for an export with OpenGL, which it does not call until an exporter needs an image.
class GlExportRenderer : public ExportRenderer {
 public:
  /// `createContext` is called once before the first draw, and must leave a context current.
  explicit GlExportRenderer(const World& world, std::function<void()> createContext = {})
      : world_(world), createContext_(std::move(createContext)) {}

  Image renderCells(const CellRect& cells, int cellPixels) override {
    return getBaker().bake(cells, cellPixels);
  }
  glm::ivec2 getImageSize(int cellPixels) const override {
    return sizeFromAbove(world_, cellPixels);
  }
  Image renderRows(int cellPixels, int firstRow, int rowCount) override {
    return getBaker().bakeFromAbove(cellPixels, firstRow, rowCount);
  }

 private:
  TileBaker& getBaker() {
    if (baker_) return *baker_;
    if (createContext_) createContext_();
    return baker_.emplace(world_);
  }

  const World& world_;
  std::function<void()> createContext_;
  std::optional<TileBaker> baker_;
};

}  // namespace quadrel::app
