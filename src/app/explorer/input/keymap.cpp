#include "app/explorer/input/keymap.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace quadrel::app {
namespace {

constexpr std::string_view kFixed = "wasdqe1234567890";
constexpr std::string_view kMovable = "bcfghijklmnoprtuvxz[],.";
constexpr std::string_view kSpare = "wasdqey;'/-=";
/// What the keys from `SDL_SCANCODE_A` on type on a US keyboard. A space is a key of another sort.
constexpr std::string_view kUs = "abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./";

SDL_Scancode usKeyOf(char character) {
  return static_cast<SDL_Scancode>(SDL_SCANCODE_A + kUs.find(character));
}

}  // namespace

Keymap::Keymap(const std::function<SDL_Keycode(SDL_Scancode)>& characterOf) {
  for (const char character : kUs) {
    if (character != ' ') characters_[usKeyOf(character)] = characterOf(usKeyOf(character));
  }
  latin_ = std::ranges::count_if(characters_, [](const auto& key) {
             return key.second >= 'a' && key.second <= 'z';
           }) > 20;
  const auto give = [&](char shortcut, SDL_Scancode key) {
    return shortcuts_.emplace(key, shortcut).second;
  };
  const auto giveTyping = [&](char shortcut, char character) {
    return latin_ && std::ranges::any_of(characters_, [&](const auto& key) {
             return key.second == character && give(shortcut, key.first);
           });
  };
  for (const char shortcut : kFixed) give(shortcut, usKeyOf(shortcut));
  std::string left(kMovable);
  std::erase_if(left, [&](char shortcut) { return giveTyping(shortcut, shortcut); });
  std::erase_if(left, [&](char shortcut) { return give(shortcut, usKeyOf(shortcut)); });
  // A layout that puts shortcuts on the movement keys leaves the movement letters free.
  for (const char shortcut : left) {
    for (const char character : kSpare)
      if (giveTyping(shortcut, character)) break;
  }
}

SDL_Keycode Keymap::shortcutOn(SDL_Keysym key, bool withControl) const {
  if (!characters_.contains(key.scancode) || (withControl && latin_)) return key.sym;
  if (withControl) return kUs[key.scancode - SDL_SCANCODE_A];
  const auto found = shortcuts_.find(key.scancode);
  return found == shortcuts_.end() ? 0 : found->second;
}

std::string Keymap::labelled(std::string_view text) const {
  const auto parts = [&](size_t at) {
    return at >= text.size() || std::string_view(" ,()").find(text[at]) != std::string_view::npos;
  };
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto key = std::ranges::find_if(
        shortcuts_, [&](const auto& entry) { return std::toupper(entry.second) == text[at]; });
    const bool alone = (at == 0 || text[at - 1] == ' ' || text[at - 1] == '(') && parts(at + 1);
    const bool renamed =
        latin_ && alone && key != shortcuts_.end() && std::isdigit(key->second) == 0;
    result += renamed ? keyLabel(characters_.at(key->first)) : std::string(1, text[at]);
  }
  return result;
}

std::string Keymap::labelOf(Shortcut shortcut) const {
  constexpr std::array<std::pair<SDL_Keycode, const char*>, 7> kNamed{
      {{0, ""},
       {SDLK_TAB, "Tab"},
       {SDLK_ESCAPE, "Esc"},
       {SDLK_RETURN, "Enter"},
       {SDLK_BACKSPACE, "Backspace"},
       {SDLK_F1, "F1"},
       {SDLK_F12, "F12"}}};
  for (const auto& [key, name] : kNamed)
    if (key == shortcut.key) return name;
  const std::string letter(1, static_cast<char>(std::toupper(shortcut.key)));
  return std::string(shortcut.control ? "Ctrl+" : "") + (shortcut.shift ? "Shift+" : "") +
         (shortcut.control ? letter : labelled(letter));
}

}  // namespace quadrel::app
