// Detects a sheet's layout: its size limits the candidates, and its tile borders decide.
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/sheet/layouts.hpp"

namespace quadrel {
namespace {

using enum SheetLayout;

/// No RPG Maker has smaller tiles.
constexpr int kMinRpgMakerTileSize = 16;

struct LayoutCandidate : SheetPlan {
  BorderScore score{};
};

/// Whether a file's name has a word such as "A1" in it. "arena1" has not, but "tilea1" has.
bool hasLayoutInName(const Path& path, SheetLayout layout) {
  const std::string name = path.stem().string();
  const std::string lower = lowerCase(name);
  for (size_t at = 0; (at = lower.find(nameOf(layout), at)) != std::string::npos; ++at) {
    const std::string_view before = std::string_view(lower).substr(0, at);
    const bool starts =
        at == 0 || std::isalpha(static_cast<uint8_t>(name[at - 1])) == 0 ||
        (name[at] == 'A' && std::islower(static_cast<uint8_t>(name[at - 1])) != 0) ||
        before.ends_with("tile") || before.ends_with("set") || before.ends_with("side");
    if (starts && std::isdigit(static_cast<uint8_t>(name[at + nameOf(layout).size()])) == 0)
      return true;
  }
  return false;
}

/// Whether a 6x8 block leaves blank the pieces that only RPG Maker's palette would show.
bool hasOnlyFivePieces(const Image& sheet) {
  const Autotile block{.quarterSize = sheet.height / 8, .frames = {sheet}};
  std::bitset<kPiecesPerBlock> extra;
  for (const Quarters& quarters : kRpgMakerPalette)
    for (const uint8_t piece : quarters) extra[piece] = true;
  for (const Quarters& quarters : kFivePiecePalette)
    for (const uint8_t piece : quarters) extra[piece] = false;
  for (int piece = 0; piece < kPiecesPerBlock; ++piece)
    if (extra[piece] && !isInvisible(block.piece(0, piece))) return false;
  return true;
}

/// Whether `plan` is considered without `--layout`. The ranges keep an arbitrary square or row of
/// tiles from being read as one large tile or block.
bool isDetectable(const SheetPlan& plan) {
  if (plan.repeatCount > static_cast<int>(kMostFrames)) return false;
  if (plan.layout == Strip) return plan.tileSize <= (plan.repeatCount > 1 ? 64 : 32);
  if (plan.layout == Wall)
    return plan.repeatCount == 1 && plan.tileSize >= kMinRpgMakerTileSize && plan.tileSize <= 64;
  return !plan.blocks.empty() || plan.tileSize >= 8;
}

/// Returns the layouts that the size of `sheet` allows. `tileSize` is 0 if unknown.
std::vector<LayoutCandidate> listLayoutCandidates(const Image& sheet, int tileSize) {
  const glm::ivec2 size(sheet.width, sheet.height);
  std::vector<LayoutCandidate> candidates;
  for (size_t index = 0; index < kSheetLayoutNames.size(); ++index) {
    const auto layout = static_cast<SheetLayout>(index);
    std::optional<SheetPlan> plan = fitLayout(layout, size);
    if (!plan || !isDetectable(*plan) || (tileSize != 0 && plan->tileSize != tileSize)) continue;
    if ((layout == Quadrel || layout == Xp) && hasOnlyFivePieces(sheet) != (layout == Quadrel))
      continue;
    candidates.push_back({std::move(*plan)});
  }
  // A small sheet can have the proportions of a larger RPG Maker layout.
  const auto hasBlocks = [](const SheetPlan& plan, bool tooSmall) {
    return !plan.blocks.empty() && (plan.tileSize < kMinRpgMakerTileSize) == tooSmall;
  };
  if (std::ranges::any_of(candidates, [&](const auto& other) { return hasBlocks(other, false); }))
    std::erase_if(candidates, [&](const auto& other) { return hasBlocks(other, true); });
  // A strip has no borders to test, so it must not take in the sheets that fail another layout.
  const auto isStrip = [](const SheetPlan& plan) { return plan.layout == Strip; };
  if (size.x > size.y && std::ranges::any_of(candidates, [&](const auto& other) {
        return !isStrip(other) && other.tileSize >= kMinRpgMakerTileSize;
      }))
    std::erase_if(candidates, isStrip);
  return candidates;
}

/// Whether `sheet` is several blobs, one below another, whose borders match better than
/// `errorRatio`. Most borders of a blob are its fill, so they also match fairly well as blocks.
bool isStackOfBlobs(const Image& sheet, float errorRatio) {
  const Offset size = getLayoutDefinition(Blob).size;
  const int height = sheet.width / size.x * size.y;
  const std::optional<SheetPlan> plan = fitLayout(Blob, {sheet.width, height});
  if (!plan || !isDetectable(*plan) || sheet.height <= height || sheet.height % height != 0)
    return false;
  const BorderScore score = scoreBorders(*plan, sheet.crop(0, 0, sheet.width, height));
  return score.match == BorderMatch::Match && score.errorRatio < errorRatio;
}

BorderScore scoreLayout(const SheetPlan& plan, const Image& sheet) {
  constexpr float kMaxFrameDifference = 0.6F;
  const BorderScore score = scoreBorders(plan, sheet);
  if (score.match == BorderMatch::Mismatch || isStackOfBlobs(sheet, score.errorRatio)) return {};
  // Any texture is neutral, which is too little evidence for a square sheet or for tiny tiles.
  const bool needsMatch = plan.layout == Wall || plan.layout == Dual ||
                          (plan.blocks.empty() && plan.tileSize < kMinRpgMakerTileSize);
  if (score.match == BorderMatch::Neutral && needsMatch) return {};
  if (plan.repeatCount > 1 && measureFrameDifference(plan, sheet) > kMaxFrameDifference) return {};
  return score;
}

/// Returns the candidates whose borders match, without those that match clearly worse than another.
std::vector<LayoutCandidate> selectBestLayouts(std::vector<LayoutCandidate> candidates,
                                               const Image& sheet) {
  constexpr float kTieTolerance = 0.25F;
  BorderScore best;
  for (LayoutCandidate& candidate : candidates) {
    candidate.score = scoreLayout(candidate, sheet);
    best.match = std::max(best.match, candidate.score.match);
    if (candidate.score.match == BorderMatch::Match)
      best.errorRatio = std::min(best.errorRatio, candidate.score.errorRatio);
  }
  std::erase_if(candidates, [&](const LayoutCandidate& candidate) {
    const auto [match, errorRatio] = candidate.score;
    return match == BorderMatch::Mismatch || match != best.match ||
           (match == BorderMatch::Match && errorRatio > best.errorRatio + kTieTolerance);
  });
  return candidates;
}

}  // namespace

SheetLayout detectSheetLayout(const Path& path, const Image& sheet, int tileSize) {
  std::vector<LayoutCandidate> candidates = listLayoutCandidates(sheet, tileSize);
  const bool hasKnownSize = !candidates.empty();
  candidates = selectBestLayouts(std::move(candidates), sheet);
  if (candidates.empty()) {
    throwFileError(Cause::Unsupported, path,
                   "{}x{} pixels {}; mark its terrain in Tiled and give the .tsx to --autotiles, "
                   "or give --margin and --spacing if its tiles have gaps",
                   sheet.width, sheet.height,
                   hasKnownSize ? "fit no layout in which the tile borders match"
                                : "is not the size of an autotile sheet");
  }
  if (candidates.size() == 1) return candidates[0].layout;

  const auto isNamed = [&](const SheetPlan& plan) { return hasLayoutInName(path, plan.layout); };
  if (std::ranges::count_if(candidates, isNamed) == 1)
    return std::ranges::find_if(candidates, isNamed)->layout;
  // A1 is A2 with animation frames in place of separate autotiles.
  if (candidates.size() == 2 && candidates[0].layout == A1 && candidates[1].layout == A2) {
    const float frameDifference = measureFrameDifference(candidates[0], sheet);
    if (frameDifference < 0.25F) return A1;
    if (frameDifference >= 0.45F) return A2;
  }
  std::vector<std::string> names;
  names.reserve(candidates.size());
  for (const SheetPlan& plan : candidates)
    names.push_back(fmt::format("{} at {} pixels", nameOf(plan.layout), plan.tileSize));
  throwFileError(Cause::Unsupported, path,
                 "its tile borders match in several layouts: {}; give --layout",
                 fmt::join(names, ", or "));
}

bool hasSizeOfSheet(const Image& picture) {
  return std::ranges::any_of(std::array{Chipset, A2, A3, A4, Xp, Floor}, [&](SheetLayout layout) {
    return fitLayout(layout, {picture.width, picture.height}) &&
           (layout != Floor || picture.width <= 2 * picture.height);
  });
}

bool isWholeTileSheet(const Image& picture) {
  return std::ranges::any_of(listLayoutCandidates(picture, 0), [&](const SheetPlan& plan) {
    return plan.blocks.empty() && scoreBorders(plan, picture).match == BorderMatch::Match;
  });
}

bool isNamedAsSheet(const Path& path) {
  return std::ranges::any_of(std::array{A1, A2, A3, A4},
                             [&](SheetLayout layout) { return hasLayoutInName(path, layout); });
}

}  // namespace quadrel
