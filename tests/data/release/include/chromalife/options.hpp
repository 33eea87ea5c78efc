#pragma once

#include <chromalife/export.hpp>

#include <concepts>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace chromalife {

/// The program's world, view and engine flags, without their dashes: `{{"size", "640x360"}, {"seed", 7}}`.
/// They are checked when a Simulation is made from them.
class Options {
public:
    /// A text, a path or a number.
    class Value {
    public:
        Value(const char* text) : text_(text) {}
        Value(std::string text) : text_(std::move(text)) {}
        Value(std::string_view text) : text_(text) {}
        Value(const std::filesystem::path& file) : text_(file.string()) {}
        template <std::floating_point Number>
        Value(Number number) : text_(spell(number)) {}
        /// Not a bool or a char, which would be taken for its number.
        template <std::integral Number>
            requires(sizeof(Number) > 1)
        Value(Number number) : text_(std::to_string(number)) {}

    private:
        friend Options;
        CHROMALIFE_EXPORT static std::string spell(float number);
        CHROMALIFE_EXPORT static std::string spell(double number);

        std::string text_;
    };

    Options() = default;
    Options(std::initializer_list<std::pair<std::string, Value>> options) {
        for (const auto& [key, value] : options) {
            set(key, value);
        }
    }

    /// Replaces any earlier value of the key.
    Options& set(std::string_view key, const Value& value) {
        texts_[std::string(key)] = value.text_;
        return *this;
    }

private:
    friend class Simulation;

    std::map<std::string, std::string> texts_;
};

} // namespace chromalife
