// Converting between bytes and bit planes, for the engines that store only one of the two.
#include "engine/cell_copy.hpp"

#include "core/world/extent.hpp"
#include "engine/packed_cells.hpp"

namespace chromalife {
namespace {

PackedCells packed_from(Engine& engine, int channel, const Box& box) {
    PackedCells packed(box, StateCode(engine.world().rules[channel]));
    std::vector<std::uint8_t> states(box.size.cells());
    engine.read_cells(channel, box, states);
    packed.pack(states);
    return packed;
}

/// In the host's memory, wherever the engine is.
class HostCopy final : public CellCopy {
public:
    explicit HostCopy(Engine& engine) : CellCopy(engine), engine_(engine), boxes_(chunks(whole(engine.world().size))) {}

    void take() override {
        for (int channel = 0; channel < channel_count; ++channel) {
            pieces_[channel].clear();
            for (const Box& box : boxes_) {
                pieces_[channel].push_back(packed_from(engine_, channel, box));
            }
        }
    }
    void put_back() override { throw std::logic_error("only the packed engines go back"); }
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        for (PackedCells& piece : pieces_[channel]) {
            copy_box(intersection(area, piece.groups()), piece.plane(plane).data(), piece.groups(), groups.data(),
                     area);
        }
    }

private:
    Engine& engine_;
    std::vector<Box> boxes_;
    PerChannel<std::vector<PackedCells>> pieces_;
};

} // namespace

void CellSource::read_from_planes(const Rule& rule, int channel, const Box& box, std::span<std::uint8_t> states) {
    PackedCells packed(box, StateCode(rule));
    for (int plane = 0; plane < packed.planes(); ++plane) {
        load_plane(channel, plane, packed.groups(), packed.plane(plane));
    }
    packed.unpack(states);
}

void Engine::load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) {
    const Box box{{area.origin.x * group_cells, area.origin.y}, {area.size.width * group_cells, area.size.height}};
    std::ranges::copy(packed_from(*this, channel, intersection(box, extent_of(world_))).plane(plane), groups.begin());
}

std::unique_ptr<CellCopy> Engine::make_cell_copy() {
    return std::make_unique<HostCopy>(*this);
}

} // namespace chromalife
