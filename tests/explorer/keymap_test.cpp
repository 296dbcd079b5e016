#include "app/explorer/input/keymap.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "support/check.hpp"

namespace quadrel::test {
namespace {

/// `letters` are what the keys A to Z of a US keyboard type, and `others` the keys [ ] ; ' , . /
app::Keymap layoutOf(std::u32string_view letters, std::u32string_view others) {
  return app::Keymap([=](SDL_Scancode key) -> SDL_Keycode {
    constexpr std::array kOthers{SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET,
                                 SDL_SCANCODE_SEMICOLON,   SDL_SCANCODE_APOSTROPHE,
                                 SDL_SCANCODE_COMMA,       SDL_SCANCODE_PERIOD,
                                 SDL_SCANCODE_SLASH};
    const auto other = std::ranges::find(kOthers, key);
    return static_cast<SDL_Keycode>(key <= SDL_SCANCODE_Z    ? letters[key - SDL_SCANCODE_A]
                                    : other != kOthers.end() ? others[other - kOthers.begin()]
                                                             : '=');
  });
}

TEST_CASE("on any layout each shortcut has a key, and movement keys only move") {
  const app::Keymap dvorak = layoutOf(U"axje.uidchtnmbrl'poygk,qf;", U"/=s-wvz");
  const app::Keymap azerty = layoutOf(U"qbcdefghijkl,noparstuvzxyw", U"^$mù;:!");
  const app::Keymap colemak = layoutOf(U"abcsftdhuneimky;qprglvwxjz", U"[]o',./");
  const app::Keymap russian = layoutOf(U"фисвуапршолдьтщзйкыегмцчня", U"хъжэбю.");
  for (const app::Keymap& keymap : {dvorak, azerty, colemak, russian}) {
    std::set<SDL_Keycode> found;
    for (int key = SDL_SCANCODE_A; key <= SDL_SCANCODE_SLASH; ++key)
      found.insert(keymap.shortcutOn({static_cast<SDL_Scancode>(key)}, false));
    for (const char shortcut : std::string_view("hbfgxplkujmrczovnti[],.1234"))
      CHECK_MESSAGE(found.contains(shortcut), shortcut);
    for (const char mover : std::string_view("wasdqe"))
      CHECK(keymap.shortcutOn({static_cast<SDL_Scancode>(SDL_SCANCODE_A + mover - 'a')}, false) ==
            mover);
  }
  CHECK(dvorak.shortcutOn({SDL_SCANCODE_N, 'b'}, false) == 'b');
  CHECK(dvorak.shortcutOn({SDL_SCANCODE_SEMICOLON, 's'}, true) == 's');
  CHECK(russian.shortcutOn({SDL_SCANCODE_S, U'ы'}, true) == 's');
  CHECK(azerty.labelled("W A S D, Q E, Shift") == "Z Q S D, A E, Shift");
}

}  // namespace
}  // namespace quadrel::test
