#include <glm/glm.hpp>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/native/world_file_parts.hpp"

namespace quadrel {
namespace {

static_assert(sizeof(PlantModel::Point) == 36);

/// Returns null for a built-in model that this version lacks.
std::shared_ptr<const PlantModel> readModel(BlockReader& blocks, size_t& pictures,
                                            BuiltInArt& builtIn, Notices& notices) {
  const Bytes block = blocks.read();
  ByteReader in(block, blocks.path());
  in.enter("a plant");
  auto model = std::make_shared<PlantModel>();
  model->name = in.text();
  if (blocks.getVersion() >= 3 && in.readFlag()) {
    in.expectEnd();
    std::shared_ptr<const PlantModel> found = builtIn.findPlantModel(model->name);
    if (!found) {
      addFileNotice(notices, blocks.path(), "there is no built-in plant \"{}\", so it is left out",
                    model->name);
    }
    pictures += found ? found->pictures.size() : 0;
    if (pictures > limits::kPlantPictures) in.fail("the plant models have too many images");
    return found;
  }
  model->points = in.list<PlantModel::Point>();
  model->indices = in.list<uint16_t>();
  model->pictures.resize(in.within<uint8_t>("the number of pictures", 1,
                                            limits::kPlantPictures - static_cast<int>(pictures)));
  pictures += model->pictures.size();
  for (Image& picture : model->pictures) {
    picture.width = in.within<uint16_t>("a picture's width", 1, limits::kPlantPicturePixels);
    picture.height = in.within<uint16_t>("a picture's height", 1, limits::kPlantPicturePixels);
    picture.values = blocks.readSmooth<Rgba>(static_cast<size_t>(picture.width) * picture.height);
  }
  in.expectEnd();
  const auto isSound = [&](const PlantModel::Point& point) {
    return glm::length(point.position) < 1e3F && glm::length(point.normal) < 2 &&
           std::isfinite(point.uv.x + point.uv.y) && point.colour.a < model->pictures.size();
  };
  if (model->indices.empty() || model->indices.size() % 3 != 0 ||
      std::ranges::max(model->indices) >= model->points.size() ||
      !std::ranges::all_of(model->points, isSound))
    in.fail("its triangles are damaged");
  model->measure();
  return model;
}

}  // namespace

uint32_t plantBlockCount(const Bank& bank) {
  size_t count = 0;
  for (const PlantModel* model : bank.plantModels()) {
    ++count;
    if (model->builtIn) continue;
    for (const Image& picture : model->pictures) count += countBlocks(picture.values.size());
  }
  return count;
}

void writePlants(const Bank& bank, ByteWriter header, BlockWriter& blocks) {
  const std::vector<const PlantModel*> models = bank.plantModels();
  header.write<uint8_t>(models.size());
  for (const Material& material : bank.materials) {
    header.write<uint8_t>(material.growths.size());
    for (const Growth& growth : material.growths) {
      header.write<uint8_t>(std::ranges::find(models, growth.model.get()) - models.begin());
      for (const float value : {growth.density, growth.height.x, growth.height.y, growth.slope.x,
                                growth.slope.y, growth.clumping, growth.sway})
        header.write<float>(value);
    }
  }
  blocks.write(header.bytes);
  for (const PlantModel* model : models) {
    ByteWriter out;
    out.text(model->name);
    out.write<uint8_t>(model->builtIn);
    if (model->builtIn) {
      blocks.write(out.bytes);
      continue;
    }
    out.writeList(model->points);
    out.writeList(model->indices);
    out.write<uint8_t>(model->pictures.size());
    for (const Image& picture : model->pictures) {
      out.write<uint16_t>(picture.width);
      out.write<uint16_t>(picture.height);
    }
    blocks.write(out.bytes);
    for (const Image& picture : model->pictures) blocks.writeSmooth(picture.values);
  }
}

void readPlants(ByteReader& header, BlockReader& blocks, Bank& bank, BuiltInArt& builtIn,
                Notices& notices) {
  std::vector<std::shared_ptr<const PlantModel>> models(
      header.within<uint8_t>("the number of plant models", 1, limits::kPlantModels));
  for (size_t pictures = 0; auto& model : models)
    model = readModel(blocks, pictures, builtIn, notices);
  for (Material& material : bank.materials) {
    material.growths.resize(header.read<uint8_t>());
    for (Growth& growth : material.growths) {
      growth = {
          models[header.within<uint8_t>("a plant's model", 0, static_cast<int>(models.size()) - 1)],
          header.read<float>(),
          header.read<glm::vec2>(),
          header.read<glm::vec2>(),
          header.read<float>(),
          header.read<float>()};
    }
    std::erase_if(material.growths, [](const Growth& growth) { return !growth.model; });
    if (const std::optional<std::string> problem = problemWith(material.growths))
      header.fail(*problem);
  }
}

}  // namespace quadrel
