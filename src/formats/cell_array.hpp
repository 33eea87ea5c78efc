#pragma once

#include "formats/patterns/pattern.hpp"

#include <span>

namespace chromalife::io {

/// A whole world's cells, from NumPy or from a program.
struct CellArray {
    /// One for all channels, or one for each. They lie on a torus of their own size.
    std::vector<Pattern> channels;
};

/// `shape` is (H, W), (3, H, W), (D, H, W) or (3, D, H, W), and its last index runs fastest. Throws an InputError for
/// any other.
[[nodiscard]] CellArray cell_array(const std::string& name, std::span<const Index> shape,
                                   std::vector<std::uint8_t> states);

} // namespace chromalife::io
