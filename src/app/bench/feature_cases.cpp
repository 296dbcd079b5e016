// Everything else that a user waits for, at the size of the world in hand.
#include <fmt/format.h>

#include "app/bench/cases.hpp"
#include "app/export_renderer.hpp"
#include "quadrel/base/hash.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/output.hpp"
#include "quadrel/formats/sheet/sheet_export.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"
#include "quadrel/formats/tiled/tiled_tile_set.hpp"
#include "quadrel/render/gl/gl.hpp"
#include "quadrel/scenery/scene.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/tiling/quad_mesh.hpp"
#include "quadrel/tiling/rotation_field.hpp"

namespace quadrel::app {
namespace {

int sideOf(const BenchmarkContext& context) {
  return static_cast<int>(std::sqrt(context.world.surface.cellCount()));
}

Samples load(const BenchmarkContext& context, const Source& source) {
  size_t cells = 0;
  Samples samples = repeat(
      context, [&] { cells = loadSource(source, context.builtIn).world.surface.cellCount(); });
  samples.facts["cells"] = static_cast<double>(cells);
  return samples;
}

Samples timeAudit(const BenchmarkContext& context) {
  const World& world = context.world;
  return repeat(context, [&] { audit(world.surface, world.tiles(), world.ground); });
}

Samples timeExport(const BenchmarkContext& context, ExportRequest request) {
  const Exporter* exporter = findExporterByExtension(extensionOf(request.output));
  if (!exporter->supportsWorld(context.world, {})) return {};
  const ScratchFolder scratch;
  request.output = scratch / request.output;
  Samples samples = repeat(context, [&] {
    GlExportRenderer renderer(context.world);
    request.renderer = &renderer;
    exportWorld(context.world, request);
  });
  samples.facts["bytes"] = static_cast<double>(file_size(request.output));
  return samples;
}

Samples exportTerrain(const BenchmarkContext& context) {
  if (!canWriteTerrain(context.world)) return {};
  const ScratchFolder scratch;
  const ExportRequest request{.output = scratch / "terrain", .format = "terrain"};
  Samples samples = repeat(context, [&] { exportWorld(context.world, request, {}); });
  for (const Path& file : listFolder(request.output))
    samples.facts["bytes"] += static_cast<double>(file_size(file));
  return samples;
}

Samples reopen(const BenchmarkContext& context) {
  const ScratchFolder scratch;
  exportWorld(context.world, {scratch / "world.quadrel"}, {});
  return load(context, {.document = scratch / "world.quadrel"});
}

Image makeBlobImage(int side) {
  Image image(side, side);
  std::ranges::transform(blobKinds(Surface(side, side)), image.values.begin(), [](int kind) {
    return kind == 1 ? Rgba(200, 180, 130, 255) : Rgba(70, 110, 40, 255);
  });
  return image;
}

Samples importCsv(const BenchmarkContext& context) {
  const ScratchFolder scratch;
  const std::vector<uint8_t> kinds = blobKinds(Surface(sideOf(context), sideOf(context)));
  AtomicFile file(scratch / "ground.csv");
  for (auto row = kinds.begin(); row != kinds.end(); row += sideOf(context))
    file.write(fmt::format("{}\n", fmt::join(row, row + sideOf(context), ",")));
  file.commit();
  return load(context, {.ground = {scratch / "ground.csv"}});
}

Samples timeImageImport(const BenchmarkContext& context, bool asHeights) {
  const ScratchFolder scratch;
  Image image = makeBlobImage(sideOf(context));
  if (asHeights) {
    image = resized(makeBlobImage(sideOf(context) / 16 + 1), image.width, image.height)
                .converted([](Rgba colour) { return Rgba(colour.g, colour.g, colour.g, 255); });
  }
  writePng(scratch / "map.png", image);
  Source source;
  (asHeights ? source.height : source.ground.emplace_back()) = scratch / "map.png";
  return load(context, source);
}

/// A rough ring with a quad for each 100 cells of the world, or ten times as many uneven triangles.
Samples importMesh(const BenchmarkContext& context, bool triangles) {
  const ScratchFolder scratch;
  const int side = std::clamp(sideOf(context) * (triangles ? 22 : 10) / 200, 4, 350);
  const int round = 4 * side;
  std::string text;
  forEachCell({0, 0, 0, round, side}, [&](CellRef at) {
    const auto angle = [&](int place, int count) {
      const float shift = triangles ? 0.7F * unitFloat(hashOf(count, at.x, at.y)) : 0;
      return glm::radians(360 * (static_cast<float>(place) + shift) / static_cast<float>(count));
    };
    const float u = angle(at.x, round);
    const float v = angle(at.y, side);
    const float tube = 10 + std::sin(7 * u) * std::sin(3 * v);
    const float reach = 40 + tube * std::cos(v);
    text +=
        fmt::format("v {} {} {}\n", reach * std::cos(u), tube * std::sin(v), -reach * std::sin(u));
  });
  forEachCell({0, 0, 0, round, side}, [&](CellRef at) {
    const auto vertex = [&](int x, int y) {
      return (at.y + y) % side * round + (at.x + x) % round + 1;
    };
    std::array v{vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 1)};
    std::ranges::rotate(v, v.begin() + hashOf(1, at.x, at.y) % 2);
    text += triangles ? fmt::format("f {0} {1} {2}\nf {0} {2} {3}\n", v[0], v[1], v[2], v[3])
                      : fmt::format("f {}\n", fmt::join(v, " "));
  });
  AtomicFile file(scratch / "ring.obj");
  file.write(text);
  file.commit();
  Samples samples = load(context, {.surface = scratch / "ring.obj"});
  samples.facts["faces"] = round * side * (triangles ? 2 : 1);
  return samples;
}

Samples synthesise(const BenchmarkContext& context) {
  const ScratchFolder scratch;
  writePng(scratch / "photograph.png", makeBlobImage(1024));
  return load(context, {.preset = {Preset::Overworld, 2}, .bank = scratch / "photograph.png"});
}

/// From nothing on the GPU to a finished frame. `eyeOffset` is in radii of the world's bounds.
Samples timeFirstFrame(const BenchmarkContext& context, const World& world, glm::vec3 eyeOffset) {
  const Bounds bounds = roughBounds(world.surface, world.geometry);
  const glm::vec3 target = bounds.centre();
  const glm::vec3 eye = target + eyeOffset * bounds.radius();
  const gl::Framebuffer framebuffer(context.resolution);
  return repeat(context, [&] {
    Scene scene(world);
    scene.settings.setQuality(Quality::Low);
    context.overrideSettings(scene);
    scene.draw(View::lookingAt(eye, target, {0, 0, 1}, context.resolution, 1,
                               4 * glm::distance(eye, target)),
               0, framebuffer.name());
    glFinish();
  });
}

Samples timeStartup(const BenchmarkContext& context) {
  return timeFirstFrame(context, context.world, {0, -0.5F, 0.3F});
}

/// A sheet of patches of 4x4 cells, one for each 20 cells of the world, in assorted frames.
World patchwork(const BenchmarkContext& context) {
  const int side = std::min(sideOf(context) * 7 / 32 + 1, 1000);
  std::vector<Quad> quads;
  std::vector<BezierPatch> shapes;
  forEachCell({0, 0, 0, side, side}, [&](CellRef at) {
    const Rotation turn(static_cast<int>(hashOf(1, at.x, at.y)));
    Quad& quad = quads.emplace_back(Quad{.size = {4, 4}});
    for (const Vertex vertex : Vertex::all()) {
      const Offset corner = offsetOf(vertex);
      quad.vertices[(vertex - turn).index()] = (at.y + corner.y) * (side + 1) + at.x + corner.x;
    }
    BezierPatch& shape = shapes.emplace_back();
    for (int i = 0; i < 16; ++i) {
      const Offset own = sourceTexel({i % 4, i / 4}, turn, 4);
      const glm::vec2 place = glm::vec2(3 * at.x + i % 4, -3 * at.y - i / 4) * (8 / 3.F);
      shape.points[own.y * 4 + own.x] = {place,
                                         20 * std::sin(place.x / 90) * std::sin(place.y / 70)};
    }
  });
  World world(surfaceOfQuads(quads), context.builtIn.all());
  world.geometry = {.shape = Geometry::Shape::Bezier, .patches = std::move(shapes)};
  CornerField corners = RotationField(world.surface).corners();
  for (size_t i = 0; i < corners.size(); ++i) {
    const float height = world.geometry.positionAt(world.surface, world.surface.pointAt(i)).z;
    corners[i] = Corner(static_cast<int>((height + 20) / 5), corners[i].rotation());
  }
  world.solve(corners);
  return world;
}

Samples patches(const BenchmarkContext& context, bool drawn) {
  const World world = patchwork(context);
  Samples samples = drawn ? timeFirstFrame(context, world, {0, -1, 0.8F})
                          : repeat(context, [&] { patchwork(context); });
  samples.facts["patches"] = world.surface.patchCount();
  return samples;
}

// The sheet cases do not depend on the world.
constexpr int kSheetTile = 48;
const SheetRequest kMaterialSheet{.material = 1, .over = 0, .tileSize = kSheetTile};

/// Includes finding the layout.
Samples timeSheetImport(const BenchmarkContext& context, SheetLayout layout) {
  const ScratchFolder scratch;
  writeSheet(context.builtIn.all(), {.layout = layout, .tileSize = kSheetTile},
             scratch / "sheet.png");
  return repeat(context, [&] { readSheet(scratch / "sheet.png"); });
}

Samples timeSheetExport(const BenchmarkContext& context, const SheetRequest& request,
                        const char* name) {
  const ScratchFolder scratch;
  const Art art = context.builtIn.all();
  return repeat(context, [&] { writeSheet(art, request, scratch / name); });
}

/// A whole A1 sheet to 2,726 tiles.
Samples timeWaterTileSet(const BenchmarkContext& context) {
  const ScratchFolder scratch;
  writePng(scratch / "sea_A1.png", resizedClamped(context.builtIn.autotiles()->front().frames[0],
                                                  16 * kSheetTile, 12 * kSheetTile));
  const Autotiles kinds = readSheet(scratch / "sea_A1.png", SheetLayout::A1);
  return repeat(context, [&] { writeTsx(kinds, scratch / "sea.tsx"); });
}

Samples timeGeneration(Preset preset, const BenchmarkContext& context) {
  const int size = preset == Preset::Planet ? sideOf(context) * 2 / 5 + 1 : sideOf(context);
  return load(context, {.preset = {preset, size}});
}

}  // namespace

std::vector<Case> featureCases() {
  const auto bind = [](auto run, const auto&... arguments) {
    return [=](const BenchmarkContext& context) { return run(context, arguments...); };
  };
  return {
      {"start", timeStartup},
      {"check", timeAudit},
      {"file.save", bind(timeExport, ExportRequest{"world.quadrel"})},
      {"file.open", reopen},
      {"import.csv", importCsv},
      {"import.picture", bind(timeImageImport, false)},
      {"import.height", bind(timeImageImport, true)},
      {"import.photograph", synthesise},
      {"import.quads", bind(importMesh, false)},
      {"import.triangles", bind(importMesh, true)},
      {"export.csv", bind(timeExport, ExportRequest{"world.csv"})},
      {"export.png", bind(timeExport, ExportRequest{.output = "world.png", .cellPixels = 4})},
      {"export.tmx", bind(timeExport, ExportRequest{"world.tmx"})},
      {"export.glb", bind(timeExport, ExportRequest{"world.glb"})},
      {"export.baked", bind(timeExport, ExportRequest{.output = "world.glb", .bake = true})},
      {"export.terrain", exportTerrain},
      {"patches.solve", bind(patches, false)},
      {"patches.start", bind(patches, true)},
      {"generate.island", std::bind_front(timeGeneration, Preset::Island)},
      {"generate.overworld", std::bind_front(timeGeneration, Preset::Overworld)},
      {"generate.planet", std::bind_front(timeGeneration, Preset::Planet)},
      {"generate.quarry", std::bind_front(timeGeneration, Preset::Quarry)},
      {"import.blob", bind(timeSheetImport, SheetLayout::Blob)},
      {"import.dual", bind(timeSheetImport, SheetLayout::Dual)},
      {"export.blob", bind(timeSheetExport, SheetRequest{.kind = 1}, "sheet.png")},
      {"export.material", bind(timeSheetExport, kMaterialSheet, "sheet.tsx")},
      {"export.tsx", timeWaterTileSet},
  };
}

}  // namespace quadrel::app
