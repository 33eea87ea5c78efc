#include <chromalife/options.hpp>

#include <fmt/format.h>

namespace chromalife {

std::string Options::Value::spell(double number) {
    return fmt::format("{}", number);
}

} // namespace chromalife
