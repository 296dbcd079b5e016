// Shortcuts on any keyboard layout.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "app/window.hpp"

namespace quadrel::app {

struct Shortcut {
  SDL_Keycode key = 0;
  bool control = false;
  bool shift = false;
  bool operator==(const Shortcut&) const = default;
};

/// Shortcuts are named by the character that they have on a US keyboard. The six movement keys and
/// the digits keep their places. Any other shortcut is on the key with its character, unless that
/// key moves or there is none: then it takes a free one.
class Keymap {
 public:
  /// `characterOf` gives what each key types. By default it is the user's present layout.
  explicit Keymap(const std::function<SDL_Keycode(SDL_Scancode)>& characterOf = characterOn);

  /// The shortcut on a key, or 0. With Control no key moves, so letters are as they are typed.
  SDL_Keycode shortcutOn(SDL_Keysym key, bool withControl) const;
  /// `text`, with each shortcut that stands alone in it as its key is labelled.
  std::string labelled(std::string_view text) const;
  std::string labelOf(Shortcut shortcut) const;

 private:
  std::map<SDL_Scancode, char> shortcuts_;
  std::map<SDL_Scancode, SDL_Keycode> characters_;
  bool latin_ = false;
};

}  // namespace quadrel::app
