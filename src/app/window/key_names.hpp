#pragma once

#include <string>

/// GLFW's keys as the chords of a KeyPress. Both return nothing for a key that is no shortcut's.
namespace chromalife::viewer {

/// Letters and named keys.
[[nodiscard]] std::string chord_of_key(int key, int scancode, int modifiers);
/// Signs, which lie on different keys in every layout and so are taken from the text that they type.
[[nodiscard]] std::string chord_of_character(unsigned character);

} // namespace chromalife::viewer
