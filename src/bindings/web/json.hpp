#pragma once

#include <nlohmann/json.hpp>

namespace chromalife::web {

/// What the page and the core say to each other. web/src/core/calls.ts has the shape of each call and answer.
using Json = nlohmann::ordered_json;

} // namespace chromalife::web
