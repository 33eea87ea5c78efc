#pragma once

#include "engine/cells/hashlife/root.hpp"

#include <functional>

namespace chromalife::hashlife {

/// The cells that many generations later, in one pass for any number. It may collect, and calls `heartbeat` about once
/// a millisecond. If that throws, what was worked out stays in the store.
[[nodiscard]] Root advanced(NodeStore& store, Root root, std::int64_t generations,
                            const std::function<void()>& heartbeat);

} // namespace chromalife::hashlife
