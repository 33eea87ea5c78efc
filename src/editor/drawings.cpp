#include "editor/drawings.hpp"

#include "editor/undo_history.hpp"
#include "io/checkpoint.hpp"

#include <utility>

namespace chromalife::editor {

void Drawings::keep(Simulator& simulator) {
    if (!std::exchange(is_newly_drawn_, false)) {
        return;
    }
    if (latest_ && latest_->generation == 0) {
        first_ = std::move(latest_);
    }
    latest_.reset();
    const World& world = simulator.world();
    if (world.is_unbounded() || world.size.cells() <= UndoHistory::Limits{}.replaceable_world) {
        latest_ = {simulator.generation(), world, {}};
        io::write_checkpoint(simulator.engine(), "", false,
                             [&](std::string_view bytes) { latest_->checkpoint += bytes; });
    }
}

const Drawings::Drawing* Drawings::go_back_from(std::int64_t generation) {
    if (latest_ && latest_->generation > 0 && latest_->generation == generation) {
        latest_ = std::exchange(first_, std::nullopt);
    }
    return latest_ ? &*latest_ : nullptr;
}

} // namespace chromalife::editor
