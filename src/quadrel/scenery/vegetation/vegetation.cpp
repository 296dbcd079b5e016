#include "quadrel/scenery/vegetation/vegetation.hpp"

#include "quadrel/world/geometry/view.hpp"

namespace quadrel {
namespace {

/// A plant casts a shadow in the cascades where it is at least this large. Grass casts none.
constexpr float kLeastShadowTexels = 6;
constexpr float kLeastShadowMetres = 2;

/// A quad for each plant of a run. A vertex is its corner and its plant.
gl::Mesh makeRunQuads() {
  gl::Mesh mesh({sizeof(glm::u8vec4), {{4, GL_UNSIGNED_BYTE}}}, {sizeof(float), {{1}}});
  std::vector<glm::u8vec4> vertices;
  std::vector<uint16_t> indices;
  for (int plant = 0; plant < kRunLength; ++plant) {
    for (int corner = 0; corner < 4; ++corner)
      vertices.emplace_back(corner % 2, corner / 2, plant, 0);
    for (const int corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * plant + corner);
  }
  mesh.vertices.set<glm::u8vec4>(vertices);
  mesh.setIndices(indices);
  return mesh;
}

void drawQuads(gl::Mesh& quads, std::span<const float> slots) {
  quads.instances.set(slots);
  quads.drawInstances(0, 6 * kRunLength, 0, static_cast<int>(slots.size()));
}

}  // namespace

Vegetation::Vegetation(const World& world)
    : world_(world), viewQuads_(makeRunQuads()), casterQuads_(makeRunQuads()) {}

bool Vegetation::beginFrame(ScenePrograms& programs, const SceneSettings& settings) {
  changed_ |= settings.plantRange != settings_.plantRange;
  settings_ = settings;
  if (bank_ != world_.art.bank) {
    cache_.reset();
    art_.reset();
    bank_ = world_.art.bank;
    models_ = bank_->plantModels();
    nearPlants_.resize(models_.size());
    changed_ = true;
  }
  const float density = models_.empty() ? 0 : std::max(settings.vegetation, 0.F);
  if (density > 0 && !art_) art_.emplace(models_, programs.use(SceneProgram::ImpostorBaking));
  if (density != (cache_ ? cache_->density() : 0)) {
    cache_.reset();
    if (density > 0) cache_.emplace(world_, models_, density);
    changed_ = true;
  }
  if (cache_) cache_->beginFrame(settings.tiles.pageBudget > 0);
  if (changed_) casterLists_.clear();
  return std::exchange(changed_, false);
}

const gl::Program& Vegetation::useProgram(ScenePrograms& programs, SceneProgram program,
                                          const View& view, glm::vec3 viewer) {
  art_->bind(program != SceneProgram::PlantCasters &&
             settings_.tiles.filtering >= Filtering::Trilinear);
  cache_->bind();
  glDisable(GL_CULL_FACE);
  return programs.use(program)
      .set("uModels", art_->getModelTable())
      .set("uPlantScale", plantScaleOf(world_.geometry))
      .set("uPlantRange", settings_.plantRange)
      .set("uMeshRange", settings_.meshRange)
      .set("uWind", settings_.wind)
      .set("uFocalLength", view.focalLength())
      .set("uViewer", viewer);
}

void Vegetation::draw(ScenePrograms& programs, TileRenderer& ground, const View& view,
                      bool isMultisampled) {
  if (!hasPlants()) return;
  const glm::vec3 eye = view.eye();
  const Frustum frustum(view);
  cache_->find(
      ground,
      [&](const Bounds& box, float /*extent*/, float range) {
        unsigned planes = Frustum::kAllPlanes;
        return box.distanceTo(eye) < settings_.plantRange * range &&
               frustum.sees(box.centre() - eye, (box.high - box.low) / 2.F, planes);
      },
      runs_);
  if (runs_.empty()) return;

  // Nearest first, so that what is hidden fails the depth test.
  byDistance_.clear();
  for (const Run* run : runs_) byDistance_.emplace_back(run->bounds.distanceTo(eye), run);
  std::ranges::stable_sort(byDistance_, {}, &std::pair<float, const Run*>::first);
  slots_.clear();
  for (std::vector<float>& plants : nearPlants_) plants.clear();
  for (const auto& [distance, run] : byDistance_) {
    slots_.push_back(static_cast<float>(run->slot));
    if (distance >= settings_.meshRange * run->extent) continue;
    for (int index = run->slot * kRunLength; const PooledPlant& plant : cache_->plantsOf(*run)) {
      const float extent = plant.height * models_[plant.model]->extent;
      unsigned planes = Frustum::kAllPlanes;
      if (glm::distance(plant.position, eye) < settings_.meshRange * extent &&
          frustum.sees(plant.position - eye, glm::vec3(extent), planes))
        nearPlants_[plant.model].push_back(static_cast<float>(index));
      ++index;
    }
  }

  // With several samples a pixel, alpha says how many a leaf covers, and must not be written.
  if (isMultisampled) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, isMultisampled ? GL_FALSE : GL_TRUE);
  const float alphaToCoverage = isMultisampled ? 1 : 0;
  useProgram(programs, SceneProgram::PlantMeshes, view, eye)
      .set("uAlphaToCoverage", alphaToCoverage);
  for (int model = 0; model < std::ssize(models_); ++model)
    art_->drawMeshes(model, nearPlants_[model]);
  useProgram(programs, SceneProgram::PlantImpostors, view, eye)
      .set("uAlphaToCoverage", alphaToCoverage);
  drawQuads(viewQuads_, slots_);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

void Vegetation::drawShadowCasters(ScenePrograms& programs, TileRenderer& ground, const View& light,
                                   glm::vec3 viewer, float depthBias) {
  if (!hasPlants()) return;
  const glm::vec3 centre = light.eye();
  const float least = std::max(kLeastShadowTexels / light.focalLength(),
                               kLeastShadowMetres * plantScaleOf(world_.geometry));
  const float radius = static_cast<float>(light.size.x) / 2 / light.focalLength();
  CasterList& list = casterLists_[radius];
  // A cascade's centre keeps to whole texels, so it moves a little with the sun.
  if (list.freed != cache_->freed() || glm::distance(list.centre, centre) > 0.02F * radius) {
    cache_->find(
        ground,
        [&](const Bounds& box, float extent, float /*range*/) {
          return extent >= least && box.distanceTo(centre) < radius + 4 * extent;
        },
        runs_);
    list = {centre, cache_->freed(), {}};
    for (const Run* run : runs_) list.slots.push_back(static_cast<float>(run->slot));
  }
  if (list.slots.empty()) return;
  useProgram(programs, SceneProgram::PlantCasters, light, viewer)
      .set("uMinCasterExtent", least)
      .set("uCasterBias", depthBias);
  drawQuads(casterQuads_, list.slots);
}

void Vegetation::update(const ChangeSet& changes) {
  if (!hasPlants()) return;
  changed_ = true;
  if (changes.seaLevelChanged) cache_.emplace(world_, models_, settings_.vegetation);
  for (const CellRect& rect : changes.rectangles(world_.surface))
    cache_->forget(rect, !changes.heights.empty());
}

}  // namespace quadrel
