#pragma once

#include <array>
#include <string_view>

namespace chromalife::io {

/// A scene's keys for its patterns. Those of the three channels follow the one for all of them.
inline constexpr std::array<std::string_view, 4> file_keys{"pattern", "red", "green", "blue"};
inline constexpr std::array<std::string_view, 4> cells_keys{"cells", "red-cells", "green-cells", "blue-cells"};

} // namespace chromalife::io
