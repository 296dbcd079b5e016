#include "quadrel/formats/bank/texture_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quadrel {
namespace {

using Role = TextureName::Role;

bool isAmong(std::string_view word, std::string_view list) {
  return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

Role roleOf(std::string_view word) {
  if (word == "basemap") return Role::Colour;
  // Unity appends "Map" to any role.
  if (word.size() > 3 && word != "maskmap" && word.ends_with("map")) word.remove_suffix(3);
  if (isAmong(word,
              " color colour col diff diffuse albedo alb basecolor basecolour albedotransparency "
              "maintex "))
    return Role::Colour;
  if (isAmong(word, " displacement disp disp16 height ht bump bump16 parallax "))
    return Role::Height;
  if (isAmong(word, " normal normals normalgl normaldx nor nrm nrm16 ")) return Role::Normal;
  if (isAmong(word,
              " roughness rough rgh smoothness ambientocclusion occlusion ao arm orm ord ordp mra "
              "rma maskmap metalness metallic metallicsmoothness metallicgloss metallicroughness "
              "occlusionroughnessmetallic specular specularsmoothness specgloss spec gloss "
              "glossiness opacity emission preview thumbnail "))
    return Role::Other;
  return Role::Unnamed;
}

Role possibleRoleOf(std::string_view word) {
  if (isAmong(word, " d b bc base ")) return Role::Colour;
  if (isAmong(word, " h depth depthmap ")) return Role::Height;
  if (isAmong(word, " n norm ")) return Role::Normal;
  if (isAmong(word, " r m s e mask metal refl reflection emissive translucency cavity curvature "))
    return Role::Other;
  return roleOf(word);
}

/// Sets the channels of `name` that the role word `word` implies.
void assignChannels(std::string_view word, TextureName& name) {
  if (word != "maskmap" && word.ends_with("map")) word.remove_suffix(3);
  constexpr std::string_view kPacked = " arm orm ord ordp occlusionroughnessmetallic ";
  if (isAmong(word, " ambientocclusion occlusion ao ") || isAmong(word, kPacked))
    name.occlusionChannel = 0;
  if (word == "maskmap") name.occlusionChannel = 1;
  if (isAmong(word, " roughness rough rgh r smoothness gloss glossiness "))
    name.roughnessChannel = 0;
  if (word == "metallicroughness" || isAmong(word, kPacked)) name.roughnessChannel = 1;
  if (isAmong(word, " maskmap metallicsmoothness metallicgloss ")) name.roughnessChannel = 3;
  name.isSmoothness = name.roughnessChannel == 3 || isAmong(word, " smoothness gloss glossiness ");
}

bool isNumber(std::string_view word) {
  return word.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isResolution(std::string_view word) {
  return word.size() > 1 && word.ends_with('k') && isNumber(word.substr(0, word.size() - 1));
}

/// Words that differ between the files of one set, such as "2k" and "jpg".
bool isQualifier(std::string_view word) {
  return isAmong(word, " jpg png webp exr tif gl dx opengl directx base ambient map ") ||
         isResolution(word);
}

std::vector<std::string> wordsOf(const Path& file) {
  std::vector<std::string> words(1);
  for (const char letter : file.stem().string()) {
    if (std::string_view("_-. ").find(letter) == std::string_view::npos) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  // Poliigon's "COL_VAR1" and Substance's "Mixed_AO" are one role each.
  for (size_t at = 1; at < words.size(); ++at) {
    const std::string first = lowerCase(words[at - 1]);
    const std::string second = lowerCase(words[at]);
    if (first == "col" && second.starts_with("var") && isNumber(second.substr(3))) {
      words.erase(words.begin() + static_cast<ptrdiff_t>(at));
    } else if (first == "mixed" && second == "ao") {
      words.erase(words.begin() + static_cast<ptrdiff_t>(at) - 1);
    }
  }
  // "GrassNormal" is two words.
  const std::string last = words.back();
  for (size_t at = 1; at < last.size() && roleOf(lowerCase(last)) == Role::Unnamed; ++at) {
    if (std::isupper(static_cast<uint8_t>(last[at])) == 0 ||
        roleOf(lowerCase(last.substr(at))) == Role::Unnamed)
      continue;
    words.back() = last.substr(0, at);
    words.push_back(last.substr(at));
    break;
  }
  return words;
}

TextureName textureNameOf(const Path& file, Role (*roleOfEnding)(std::string_view)) {
  std::vector<std::string> words = wordsOf(file);
  std::ranges::reverse(words);
  TextureName name;
  bool inSuffix = true;
  bool afterRole = false;
  for (const std::string& word : words) {
    const std::string lower = lowerCase(word);
    const Role role = inSuffix ? roleOfEnding(lower) : roleOf(lower);
    name.hasResolution = name.hasResolution || isResolution(lower);
    name.directX = name.directX || isAmong(lower, " dx directx normaldx ");
    if (isQualifier(lower) && !(inSuffix && lower == "base")) continue;
    if (std::exchange(afterRole, false) && name.role != Role::Colour && name.role != Role::Normal &&
        (role == Role::Colour || role == Role::Normal)) {
      name.heightInAlpha = name.role == Role::Height;
      if (name.roughnessChannel) name.roughnessChannel = 3;
      name.role = role;
      continue;
    }
    if (inSuffix && !isNumber(lower)) {
      inSuffix = false;
      name.role = role;
      name.isDepth = role == Role::Height && lower.starts_with("depth");
      if (role == Role::Other) assignChannels(lower, name);
      afterRole = role != Role::Unnamed;
      if (afterRole) continue;
    }
    name.set = name.set.empty() ? word : fmt::format("{} {}", word, name.set);
  }
  return name;
}

}  // namespace

TextureName parseTextureName(const Path& file) { return textureNameOf(file, roleOf); }

TextureName guessTextureName(const Path& file) { return textureNameOf(file, possibleRoleOf); }

}  // namespace quadrel
