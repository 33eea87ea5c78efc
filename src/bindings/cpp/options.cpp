#include <chromalife/options.hpp>

#include <fmt/format.h>

namespace chromalife {

// The shortest text that reads back as the same value, so 0.35F is the flag's 0.35.
std::string Options::Value::spell(float number) {
    return fmt::to_string(number);
}

std::string Options::Value::spell(double number) {
    return fmt::to_string(number);
}

} // namespace chromalife
