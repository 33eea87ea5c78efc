#pragma once

#include <functional>

namespace chromalife::cli {

/// What a program's work returns. If it throws, the error is printed, and its kind decides the status.
[[nodiscard]] int exit_status_of(const std::function<int()>& work);

} // namespace chromalife::cli
