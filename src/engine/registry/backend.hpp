#pragma once

#include "engine/cells/packed/plan.hpp"
#include "engine/plane/sparse_cells.hpp"

#include <memory>

namespace chromalife {

/// What an engine runs on.
struct Processor {
    std::string name;
    /// Whether a "GPU" is really the CPU.
    bool is_software = false;
    /// What was found instead, if the engine cannot run here.
    std::string shortcoming{};
    /// What to do about a better one that is out of reach.
    std::string advice{};
};

/// The memory that an engine lives in.
struct EngineMemory {
    Footprint footprint;
    std::int64_t free_bytes;
    bool is_hosts;
};

/// One kind of engine, as a front offers it. What it makes must not refer to it.
struct Backend {
    EngineKind kind;
    /// The first call may take long, if it opens a device.
    std::function<Processor()> processor;
    /// Makes an engine that stores all of the world's trails, if it has any. Null if it runs no bounded world.
    std::function<std::unique_ptr<Engine>(const World&, const EngineOptions&)> make;
    /// Null unless the cells that it makes can be given the trails in view.
    std::function<EngineMemory(const EngineOptions&)> memory{};
    /// Makes the empty cells of one channel of an unbounded world. Without it, `make` is given those worlds too.
    std::function<std::unique_ptr<plane::SparseCells>(const World&, const Rule&, const EngineOptions&,
                                                      std::int64_t most_bytes)>
        make_sparse{};
    /// Why this machine's version of it cannot run a world that another's could, and what to do. Empty or null if it
    /// can.
    std::function<std::string(const World&)> why_not{};
};

/// The three that need no device: cpu, reference and hashlife.
[[nodiscard]] std::vector<Backend> host_backends();

/// The most memory for the cells of an unbounded world. The rest is for trails, outputs and other programs.
[[nodiscard]] std::int64_t bytes_for_plane(const EngineOptions& options);

} // namespace chromalife
