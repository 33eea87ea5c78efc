#pragma once

#include "cli/output_names.hpp"
#include "simulation/scene/request.hpp"

namespace chromalife::cli {

/// The generations that a run takes its frames at.
struct Frames {
    std::int64_t first;
    std::int64_t last;
    std::int64_t every;

    [[nodiscard]] bool include(std::int64_t generation) const {
        return generation >= first && generation <= last && (generation - first) % every == 0;
    }
};

/// The source that an output would replace and so lose, under any of the names that it takes in a run. `format` is the
/// extension of what it holds, whatever it is called.
[[nodiscard]] std::optional<std::filesystem::path> source_lost_to(const OutputName& name, std::string_view format,
                                                                  const Frames& frames,
                                                                  std::span<const SourceFile> sources);

} // namespace chromalife::cli
