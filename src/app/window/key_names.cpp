#include "app/window/key_names.hpp"

#include <GLFW/glfw3.h>

#include <array>

namespace chromalife::viewer {
namespace {

std::string key_name(int key, int scancode) {
    constexpr auto named = std::to_array<std::pair<int, const char*>>({
        {GLFW_KEY_SPACE, "Space"},
        {GLFW_KEY_ENTER, "Enter"},
        {GLFW_KEY_KP_ENTER, "Enter"},
        {GLFW_KEY_ESCAPE, "Esc"},
        {GLFW_KEY_TAB, "Tab"},
        {GLFW_KEY_DELETE, "Delete"},
        {GLFW_KEY_F1, "F1"},
        {GLFW_KEY_F2, "F2"},
        {GLFW_KEY_F3, "F3"},
        {GLFW_KEY_F4, "F4"},
        {GLFW_KEY_PAGE_UP, "PgUp"},
        {GLFW_KEY_PAGE_DOWN, "PgDn"},
        {GLFW_KEY_F11, "F11"},
        {GLFW_KEY_LEFT, "Left"},
        {GLFW_KEY_RIGHT, "Right"},
        {GLFW_KEY_UP, "Up"},
        {GLFW_KEY_DOWN, "Down"},
    });
    for (const auto& [code, name] : named) {
        if (code == key) {
            return name;
        }
    }
    // The letter on the key, or in a layout without Latin letters the one that a US keyboard has there.
    const char* const label = glfwGetKeyName(key, scancode);
    if (label != nullptr && label[0] != '\0' && label[1] == '\0') {
        return label[0] >= 'a' && label[0] <= 'z' ? std::string(1, static_cast<char>(label[0] - 'a' + 'A')) : "";
    }
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? std::string(1, static_cast<char>(key)) : "";
}

} // namespace

std::string chord_of_key(int key, int scancode, int modifiers) {
    std::string name = key_name(key, scancode);
    constexpr int alt_graph = GLFW_MOD_CONTROL | GLFW_MOD_ALT; // As Windows reports it. It types a character.
    if (name.empty() || (modifiers & alt_graph) == alt_graph) {
        return "";
    }
    if ((modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0) {
        return ((modifiers & GLFW_MOD_SHIFT) != 0 ? "Ctrl+Shift+" : "Ctrl+") + name;
    }
    return (modifiers & GLFW_MOD_ALT) != 0 ? "Alt+" + name : name;
}

std::string chord_of_character(unsigned character) {
    if (character == '=') { // The plus key without Shift.
        return "+";
    }
    const bool is_sign =
        character < 128 && std::string_view("+-[]1,.").find(static_cast<char>(character)) != std::string_view::npos;
    return is_sign ? std::string(1, static_cast<char>(character)) : "";
}

} // namespace chromalife::viewer
