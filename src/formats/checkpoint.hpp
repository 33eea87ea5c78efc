#pragma once

#include "engine/streaming.hpp"
#include "formats/streams/input.hpp"

/// The .clife format, which docs/internals/formats.md defines.
namespace chromalife::io {

struct CheckpointHeader {
    std::int64_t generation = 0;
    /// Whether the scene, run for that many generations, gives this very state.
    bool replayable = false;
    /// As a scene file's text.
    std::string scene;
    /// A *journal* has none: it is a replayable checkpoint that ends after its header.
    bool has_cells = true;
};

/// How a checkpoint's trails fall short.
struct TrailGaps {
    std::int64_t guesses = 0;
    bool has_unknown = false;

    [[nodiscard]] bool any() const { return guesses > 0 || has_unknown; }
};

[[nodiscard]] bool is_checkpoint(std::string_view first_bytes);

/// `earlier_guesses` are those that were written into the engine as if exact.
TrailGaps write_checkpoint(Engine& engine, const std::string& scene, bool replayable, const ByteSink& sink,
                           std::int64_t earlier_guesses = 0);

/// Takes no engine, and so no waiting for one. `scene` has to lead to the world.
void write_journal(std::int64_t generation, const std::string& scene, const ByteSink& sink);

/// These throw an InputError with the reason if the file is cut short, damaged or too new.
[[nodiscard]] CheckpointHeader read_checkpoint_header(Input& input);
/// Reads on, into an engine of the stored world's size. Without an engine, it only checks the rest of the file.
/// An engine that stores all trails takes 0 as a guess for an unknown one, or under a Proof refuses it.
TrailGaps read_checkpoint_state(Input& input, const World& stored, Engine* engine, const ProgressSink& progress = {});

/// Both of those, for one in memory: the engine goes to its generation.
void restore_checkpoint(std::string bytes, const World& stored, Engine& engine);

} // namespace chromalife::io
