#pragma once

#include "simulator/simulator.hpp"

#include <deque>
#include <functional>
#include <string>

namespace chromalife::editor {

/// Makes edits, and undoes and redoes them within a fixed amount of memory.
///
/// A small world is kept whole, so undoing also takes back the generations since the edit. In a large one only the
/// cells that the edit changed are kept, and put back.
class UndoHistory {
public:
    struct Limits {
        std::size_t bytes = 256 << 20;
        /// The largest world that is kept whole for any edit, and for one that replaces all of it.
        Index small_world = 2'200'000;
        Index replaceable_world = 20'000'000;
    };

    explicit UndoHistory(Simulator& simulator) : simulator_(simulator) {}
    UndoHistory(Simulator& simulator, Limits limits) : simulator_(simulator), limits_(limits) {}

    /// Starts an edit, which takes in all the changes until the next one starts.
    void begin();
    /// Starts an edit that the caller makes itself, to the whole world. False if that could not be undone.
    bool begin_replacing();

    /// The state to place in a cell, or nothing to leave it alone.
    using Brush = std::function<std::optional<std::uint8_t>(Point)>;
    void change(int channel, const Box& box, const Brush& brush);

    /// False if there is nothing to undo or redo.
    bool undo() { return exchange(past_, future_); }
    bool redo() { return exchange(future_, past_); }
    void clear();

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Cell {
        std::uint32_t offset;
        float trail;
        std::uint8_t state;
    };
    struct Patch {
        int channel;
        Box box;
        std::vector<Cell> cells;
    };
    struct Edit {
        /// A checkpoint, or else the patches.
        std::string whole_world;
        std::vector<Patch> patches;
        std::size_t bytes = 0;
        /// Goes back and forth with the cells.
        Origin origin{};
    };

    [[nodiscard]] Edit keep_whole() const;
    void swap_cells(Patch& patch);
    bool exchange(std::deque<Edit>& from, std::deque<Edit>& to);
    void push(Edit edit);
    void trim();

    Simulator& simulator_;
    Limits limits_;
    std::deque<Edit> past_;
    std::deque<Edit> future_;
};

} // namespace chromalife::editor
