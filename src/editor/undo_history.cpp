#include "editor/undo_history.hpp"

#include "io/checkpoint.hpp"
#include "world/extent.hpp"
#include "world/levels.hpp"

#include <utility>

namespace chromalife::editor {

UndoHistory::Edit UndoHistory::keep_whole() const {
    Edit edit;
    io::write_checkpoint(simulator_.engine(), "", false, [&](std::string_view bytes) { edit.whole_world += bytes; });
    edit.whole_world.shrink_to_fit();
    edit.bytes = sizeof(Edit) + edit.whole_world.size();
    return edit;
}

void UndoHistory::begin() {
    const bool is_small = !simulator_.world().is_unbounded() && simulator_.world().size.cells() <= limits_.small_world;
    push(is_small ? keep_whole() : Edit{.bytes = sizeof(Edit)});
}

bool UndoHistory::begin_replacing() {
    if (!simulator_.world().is_unbounded() && simulator_.world().size.cells() > limits_.replaceable_world) {
        return false;
    }
    push(keep_whole());
    return !past_.empty();
}

void UndoHistory::push(Edit edit) {
    edit.origin = simulator_.origin();
    future_.clear();
    past_.push_back(std::move(edit));
    trim();
}

void UndoHistory::swap_cells(Patch& patch) {
    Engine& engine = simulator_.engine_for_editing();
    const bool has_trails = simulator_.world().has_trails();
    std::vector<std::uint8_t> states(patch.box.size.cells());
    std::vector<float> trails(states.size());
    engine.read_cells(patch.channel, patch.box, states);
    if (has_trails) {
        engine.read_trails(patch.channel, patch.box, trails);
    }
    std::erase_if(patch.cells, [&](const Cell& cell) {
        return cell.state == states[cell.offset] && (!has_trails || cell.trail == trails[cell.offset]);
    });
    patch.cells.shrink_to_fit();
    for (Cell& cell : patch.cells) {
        std::swap(cell.state, states[cell.offset]);
        std::swap(cell.trail, trails[cell.offset]);
    }
    engine.write_cells(patch.channel, patch.box, states);
    if (has_trails) {
        engine.write_trails(patch.channel, patch.box, trails);
    }
}

void UndoHistory::change(int channel, const Box& box, const Brush& brush) {
    const StateCode code(simulator_.world().rules[channel]);
    for (const Box& piece : chunks(intersection(box, extent_of(simulator_.world())))) {
        Patch patch{channel, piece, {}};
        for_each_cell(piece, [&](Point cell) {
            if (const auto state = brush(cell)) {
                patch.cells.push_back({static_cast<std::uint32_t>(piece.offset_of(cell)),
                                       placed_trail(simulator_.world(), code, *state), *state});
            }
        });
        if (patch.cells.empty()) {
            continue;
        }
        swap_cells(patch);
        // An edit that outgrew the limit has emptied the past, and goes on unrecorded.
        if (!past_.empty() && past_.back().whole_world.empty() && !patch.cells.empty()) {
            past_.back().bytes += sizeof(Patch) + patch.cells.size() * sizeof(Cell);
            past_.back().patches.push_back(std::move(patch));
            trim();
        }
    }
}

bool UndoHistory::exchange(std::deque<Edit>& from, std::deque<Edit>& to) {
    if (from.empty()) {
        return false;
    }
    Edit edit = std::move(from.back());
    from.pop_back();
    const Origin restored = std::move(edit.origin);
    if (edit.whole_world.empty()) {
        std::ranges::reverse(edit.patches);
        std::ranges::for_each(edit.patches, [&](Patch& patch) { swap_cells(patch); });
    } else {
        io::restore_checkpoint(std::exchange(edit, keep_whole()).whole_world, simulator_.world(),
                               simulator_.engine_for_editing());
    }
    edit.origin = simulator_.origin();
    simulator_.restore(restored);
    to.push_back(std::move(edit));
    trim();
    return true;
}

std::size_t UndoHistory::bytes() const {
    std::size_t total = 0;
    for (const auto* edits : {&past_, &future_}) {
        std::ranges::for_each(*edits, [&](const Edit& edit) { total += edit.bytes; });
    }
    return total;
}

void UndoHistory::trim() {
    while (bytes() > limits_.bytes) {
        (past_.empty() ? future_ : past_).pop_front();
    }
}

void UndoHistory::clear() {
    past_.clear();
    future_.clear();
}

} // namespace chromalife::editor
