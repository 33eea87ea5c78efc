#pragma once

#include "app/editor/edit_session.hpp"
#include "app/editor/stamp.hpp"

namespace chromalife::editor {

/// A box of cells in the layer that is shown, and what can be done with it. Each change is one edit.
class Selection {
public:
    /// It acts on the `channels` that are chosen at the time.
    Selection(EditSession& session, const PerChannel<bool>& channels)
        : session_(session), simulator_(session.simulator()), channels_(channels) {}

    /// Clipped to the world; perhaps empty.
    [[nodiscard]] Box box() const;
    [[nodiscard]] bool empty() const { return box().empty(); }
    void set(const Box& box) { box_ = box; }
    void clear() { box_ = {}; }
    /// What is selected, or else all of the layer.
    [[nodiscard]] Box box_or_layer() const;

    struct Copy {
        std::string rle;
        int channel;
        /// Where the cells lie, without dead margins.
        Box box;
    };
    /// The cells of box_or_layer(), in one channel, which is all that RLE holds.
    [[nodiscard]] Copy copy() const;
    /// The channel that is shown alone, or else the first chosen one with any cell in it.
    [[nodiscard]] int main_channel() const;

    void erase();
    /// In these, dead cells of the selection do not erase what they land on. They throw an InputError if any cell would
    /// leave the world.
    void move_by(Point offset);
    void turn();
    void flip();

private:
    [[nodiscard]] Edit erasure() const;
    void transform(Point offset, void (Stamp::*reshape)());

    EditSession& session_;
    Simulator& simulator_;
    const PerChannel<bool>& channels_;
    Box box_;
};

/// From far away, a drag on an unbounded world covers more than can be gone through. Throws an InputError then.
void check_editable(const World& world, const Box& box);

/// The layer of a volume that is edited.
[[nodiscard]] Index shown_layer(const Settings& settings);

} // namespace chromalife::editor
