#include <chromalife/options.hpp>

#include <fmt/core.h>

namespace chromalife {

std::string Options::Value::spell(double number) {
    return fmt::format("{}", number);
}

} // namespace chromalife
