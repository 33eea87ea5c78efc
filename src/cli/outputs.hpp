#pragma once

#include "cli/arguments.hpp"
#include "cli/sources.hpp"
#include "simulation/film/projector.hpp"

namespace chromalife::cli {

/// Something that `run` writes: along the way, at the end, or both.
class Output {
public:
    virtual ~Output() = default;

    /// Checks what depends on the world, before its first generation.
    virtual void prepare(Simulator& /*simulator*/) {}
    [[nodiscard]] virtual bool takes_frames() const { return false; }
    [[nodiscard]] virtual bool is_checkpoint() const { return false; }
    /// Whether its frames are pictures, which are blended and looped.
    [[nodiscard]] virtual bool takes_pictures() const { return false; }
    /// Whether a frame needs the trails, which a run otherwise leaps over.
    [[nodiscard]] virtual bool frames_show_trails() const { return takes_frames(); }
    /// Called with each generation that has a frame, unless it takes pictures.
    virtual void take_frame(Simulator& /*simulator*/) {}
    virtual void take_picture(const film::FilmFrame& /*take*/) {}
    /// Called every --autosave seconds.
    virtual void autosave(Simulator& /*simulator*/) {}
    virtual void finish(Simulator& simulator, bool interrupted) = 0;
};

/// The outputs that the arguments name, checkpoints first. Throws an InputError for one that cannot be written, or
/// would replace what the run reads.
[[nodiscard]] std::vector<std::unique_ptr<Output>> make_outputs(const Arguments& arguments, const ResolvedScene& scene,
                                                                const film::Schedule& schedule);

} // namespace chromalife::cli
