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

/// The reverse: fills `values` from the start of `bytes`, and takes that off.
template <typename Value>
void take_bytes(std::string_view& bytes, std::span<Value> values) {
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), values.size_bytes()));
}

} // namespace chromalife
