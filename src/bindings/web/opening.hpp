#pragma once

#include "bindings/web/json.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::web {

/// What the page wants to have opened: options by their keys, and perhaps a file that it has written.
struct Opening {
    /// Throws an InputError for a key that is no option.
    explicit Opening(const Json& arguments);

    Request request;
    EngineOptions engine;
};

/// From pairs of a key and a text. Throws an InputError for a key that is no option.
[[nodiscard]] std::vector<StatedSetting> stated_in(const Json& pairs);

/// What a visitor should agree to before a stranger's scene is opened: much memory, or a long replay. Mostly empty.
[[nodiscard]] std::string concern_about(const ResolvedScene& scene);

} // namespace chromalife::web
