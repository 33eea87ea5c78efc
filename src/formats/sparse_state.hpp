#pragma once

#include "engine/engine.hpp"
#include "formats/checkpoint_frames.hpp"

/// The cells and trails of an unbounded world in a checkpoint, as docs/internals/formats.md defines them.
namespace chromalife::io {

/// Both return false if the trails are unknown even in empty space.
bool write_sparse_state(Engine& engine, Packer& frame);
/// The engine is at the checkpoint's generation. Without one, it only checks the frame.
bool read_sparse_state(Unpacker& frame, const World& stored, Engine* engine);

} // namespace chromalife::io
