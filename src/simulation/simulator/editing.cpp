// How a Simulator makes an edit, and takes the last ones back without going through its history.

#include "core/world/levels.hpp"
#include "simulation/simulator/simulator.hpp"

#include <chromalife/error.hpp>

namespace chromalife {

void Simulator::edit(Edit edit) {
    if (edit.empty()) {
        return;
    }
    signals_.changing.send(Effect::rate);
    leave_path();
    Log log = scene_.timeline.past;
    log.push_back({.generation = generation(), .edit = std::move(edit)});
    place_last_edit(log);
    signals_.changed.send({.generation = generation(), .effect = Effect::rate, .cause = Change::Cause::edit});
}

void Simulator::place_last_edit(const Log& log) {
    if (const std::string reason = log.back().edit.why_not_in(world()); !reason.empty()) {
        throw InputError("an edit " + reason);
    }
    Overwritten overwritten{log, {}, sizeof(Overwritten)};
    const bool has_trails = world().has_trails();
    log.back().edit.for_each_patch(world(), [&](int channel, const Box& box, std::span<const Edit::Run> runs) {
        Overwritten::Patch patch{channel, box, std::vector<std::uint8_t>(box.size.cells()),
                                 std::vector<float>(has_trails ? box.size.cells() : 0)};
        engine_->read_cells(channel, box, patch.states);
        if (has_trails) {
            engine_->read_trails(channel, box, patch.trails);
        }
        overwritten.bytes += sizeof(patch) + patch.states.size() + std::span(patch.trails).size_bytes();
        if (overwritten.bytes <= most_overwritten_bytes()) {
            overwritten.patches.push_back(patch);
        }
        const StateCode code(world().rules[channel]);
        for (const auto [offset, length, state] : runs) {
            std::fill_n(&patch.states[offset], length, state);
            if (has_trails) {
                std::fill_n(&patch.trails[offset], length, placed_trail(world(), code, state));
            }
        }
        write(patch);
    });
    scene_.timeline.past = log;
    overwritten_bytes_ += overwritten_.emplace_back(std::move(overwritten)).bytes;
    for (; overwritten_bytes_ > most_overwritten_bytes(); overwritten_.pop_front()) {
        overwritten_bytes_ -= overwritten_.front().bytes;
    }
}

/// The larger the world, the dearer any other way back.
std::size_t Simulator::most_overwritten_bytes() const {
    return std::clamp<std::size_t>(world().size.cells(), 1 << 20, 256 << 20);
}

void Simulator::write(const Overwritten::Patch& patch) {
    engine_->write_cells(patch.channel, patch.box, patch.states);
    if (!patch.trails.empty()) {
        engine_->write_trails(patch.channel, patch.box, patch.trails);
    }
}

void Simulator::take_back_edits(const HistoryPoint& goal) {
    Log& log = scene_.timeline.past;
    while (goal.origin == origin_ && goal.generation == generation() && log.size() > goal.log.size() &&
           !overwritten_.empty() && overwritten_.back().log == log && log.back().generation == generation()) {
        const std::vector<Overwritten::Patch>& patches = overwritten_.back().patches;
        std::for_each(patches.rbegin(), patches.rend(), [&](const Overwritten::Patch& patch) { write(patch); });
        log = log.first(log.size() - 1);
        overwritten_bytes_ -= overwritten_.back().bytes;
        overwritten_.pop_back();
    }
}

} // namespace chromalife
