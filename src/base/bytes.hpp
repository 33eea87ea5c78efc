#pragma once

#include <functional>
#include <span>
#include <string_view>

namespace chromalife {

/// Takes the next bytes of a stream.
using ByteSink = std::function<void(std::string_view)>;

template <typename Value>
[[nodiscard]] std::string_view bytes_of(std::span<const Value> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

} // namespace chromalife
