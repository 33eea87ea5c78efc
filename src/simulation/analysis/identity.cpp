#include "simulation/analysis/identity.hpp"

#include <fmt/format.h>

namespace chromalife::analysis {

std::string_view to_string(Fate fate) {
    return fate_names.at(static_cast<std::size_t>(fate));
}

std::string to_string(const Identity& identity) {
    const std::string cells = fmt::format("{} cell{}", identity.population, identity.population == 1 ? "" : "s");
    if (identity.fate == Fate::dies) {
        return fmt::format("dies at generation {}", identity.generation);
    }
    if (identity.fate == Fate::unsettled) {
        return fmt::format("unsettled at generation {}: {}", identity.generation, cells);
    }
    if (identity.fate == Fate::settles) {
        return fmt::format("settles at generation {}: {}", identity.generation, cells);
    }
    std::string text(to_string(identity.fate));
    if (identity.fate != Fate::still_life) {
        text += fmt::format(" of period {}", identity.cycle->period);
    }
    if (identity.cycle->displacement != Point{}) {
        text += fmt::format(", moving by ({}, {}),", identity.cycle->displacement.x, identity.cycle->displacement.y);
    }
    return fmt::format("{} from generation {}: {}{}", text, identity.generation, cells,
                       identity.apgcode ? ", " + *identity.apgcode : "");
}

} // namespace chromalife::analysis
