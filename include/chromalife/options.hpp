#pragma once

#include <chromalife/export.hpp>

#include <initializer_list>
#include <map>
#include <string>
#include <type_traits>
#include <utility>

namespace chromalife {

/// The program's world, view and engine flags, without their dashes: `{{"size", "640x360"}, {"seed", 7}}`.
/// They are checked when a Simulation is made from them.
class Options {
public:
    /// A text or a number.
    class Value {
    public:
        Value(std::string text) : text_(std::move(text)) {}
        Value(const char* text) : text_(text) {}
        template <typename Number>
            requires std::is_arithmetic_v<Number>
        Value(Number number) : text_(spell(static_cast<double>(number))) {}

    private:
        friend Options;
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
    Options& set(const std::string& key, const Value& value) {
        texts_[key] = value.text_;
        return *this;
    }

private:
    friend class Simulation;

    std::map<std::string, std::string> texts_;
};

} // namespace chromalife
