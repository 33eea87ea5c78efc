#include "editor/history.hpp"

#include "io/checkpoint.hpp"

#include <utility>

namespace chromalife::viewer {

History::Edit History::keep_whole(Engine& engine) {
    Edit edit;
    io::write_checkpoint(engine, "", false, [&](std::string_view bytes) { edit.whole_world += bytes; });
    edit.whole_world.shrink_to_fit();
    edit.bytes = sizeof(Edit) + edit.whole_world.size();
    return edit;
}

void History::begin(Engine& engine) {
    push(engine.world().size.cells() <= limits_.small_world ? keep_whole(engine) : Edit{{}, {}, sizeof(Edit)});
}

bool History::begin_replacing(Engine& engine) {
    if (engine.world().size.cells() > limits_.replaceable_world) {
        return false;
    }
    push(keep_whole(engine));
    return !past_.empty();
}

void History::push(Edit edit) {
    edit.context = context;
    future_.clear();
    past_.push_back(std::move(edit));
    trim();
}

void History::swap_cells(Engine& engine, Patch& patch) {
    const bool has_trails = engine.world().has_trails();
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

void History::change(Engine& engine, int channel, const Box& box, const Brush& brush) {
    for (const Box& piece : chunks(intersection(box, whole(engine.world().size)))) {
        Patch patch{channel, piece, {}};
        for_each_cell(piece, [&](Point cell) {
            if (const auto state = brush(cell)) {
                patch.cells.push_back(
                    {static_cast<std::uint32_t>(piece.offset_of(cell)), *state == 1 ? engine.world().v1 : 0, *state});
            }
        });
        if (patch.cells.empty()) {
            continue;
        }
        swap_cells(engine, patch);
        // An edit that outgrew the limit has emptied the past, and goes on unrecorded.
        if (!past_.empty() && past_.back().whole_world.empty() && !patch.cells.empty()) {
            past_.back().bytes += sizeof(Patch) + patch.cells.size() * sizeof(Cell);
            past_.back().patches.push_back(std::move(patch));
            trim();
        }
    }
}

bool History::exchange(Engine& engine, std::deque<Edit>& from, std::deque<Edit>& to) {
    if (from.empty()) {
        return false;
    }
    Edit edit = std::move(from.back());
    from.pop_back();
    std::any restored = std::move(edit.context);
    if (edit.whole_world.empty()) {
        std::ranges::reverse(edit.patches);
        std::ranges::for_each(edit.patches, [&](Patch& patch) { swap_cells(engine, patch); });
    } else {
        io::Input kept("the undo history", std::exchange(edit, keep_whole(engine)).whole_world);
        engine.set_generation(io::read_checkpoint_header(kept).generation);
        io::read_checkpoint_state(kept, engine.world(), &engine);
    }
    edit.context = std::exchange(context, std::move(restored));
    to.push_back(std::move(edit));
    trim();
    return true;
}

std::size_t History::bytes() const {
    std::size_t total = 0;
    for (const auto* edits : {&past_, &future_}) {
        std::ranges::for_each(*edits, [&](const Edit& edit) { total += edit.bytes; });
    }
    return total;
}

void History::trim() {
    while (bytes() > limits_.bytes) {
        (past_.empty() ? future_ : past_).pop_front();
    }
}

void History::clear() {
    past_.clear();
    future_.clear();
}

} // namespace chromalife::viewer
