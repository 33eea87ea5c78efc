#pragma once

#include "core/base/bytes.hpp"

#include <emscripten/val.h>

#include <optional>
#include <string>

/// What the browser does for the core in place of native libraries. web/src/core/host.ts is the other side.
namespace chromalife::web {

using emscripten::val;

/// Valid until the memory next grows.
[[nodiscard]] inline val view_of(std::string_view bytes) {
    return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

/// Its functions never throw. They give undefined for what is damaged.
template <typename... Arguments>
[[nodiscard]] val ask_host(const char* function, Arguments&&... arguments) {
    return val::module_property("host").call<val>(function, std::forward<Arguments>(arguments)...);
}

[[nodiscard]] inline std::optional<std::string> bytes_in(const val& answer) {
    return answer.isUndefined() ? std::nullopt : std::optional(answer.as<std::string>());
}

/// The most that anything may unpack to. A browser holds it twice over, in a memory of 2 GiB.
inline constexpr std::size_t most_unpacked_bytes = 256 << 20;

} // namespace chromalife::web
