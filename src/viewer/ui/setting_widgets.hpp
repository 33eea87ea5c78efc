#pragma once

#include "editor/controller.hpp"

#include <map>

namespace chromalife::viewer {

/// ImGui widgets that change a setting by its key, so that the panel is validated just as flags and scenes are.
/// A value that is refused stays in its field, with the reason below it.
class SettingWidgets {
public:
    explicit SettingWidgets(Controller& controller) : controller_(controller) {}

    /// Applied with Enter.
    void text(const char* label, const std::string& key, const std::string& value);
    /// Applied when it is let go, since some changes are costly.
    void slider(const char* label, const std::string& key, double value, float low, float high,
                bool logarithmic = false);
    void choice(const char* label, const std::string& key, std::string_view value,
                std::span<const std::string_view> names);

    void apply(const std::string& key, const std::string& value);
    void forget_problems() { fields_.clear(); }

private:
    struct Field {
        std::vector<char> text;
        float number = 0;
        bool active = false;
        std::string problem;
    };

    void show_problem(const std::string& key);

    Controller& controller_;
    std::map<std::string, Field> fields_;
};

} // namespace chromalife::viewer
