#pragma once

#include "cli/output_names.hpp"
#include "cli/outputs.hpp"

namespace chromalife::cli {

/// One HTML file that plays the scene offline. Throws an InputError where the browser's player was not built.
[[nodiscard]] std::unique_ptr<Output> make_piece_output(const OutputName& name);

} // namespace chromalife::cli
