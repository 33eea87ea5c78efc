// What the gpu engine offers the Leaper.
#include "engine/cells/gpu/gpu_engine.hpp"

namespace chromalife::gpu {

class GpuEngine::Copy final : public CellCopy {
public:
    explicit Copy(GpuEngine& engine)
        : CellCopy(engine), engine_(engine), cells_(engine.world(), of_one_slot(engine.plan())) {}

    void take() override {
        engine_.show_twins(false);
        likeness_ = engine_.likeness();
        cells_.copy_from(engine_.cells_, engine_.slot(), 0);
    }
    void put_back() override {
        if (likeness_ != engine_.likeness()) {
            engine_.part_channels();
        }
        engine_.wake_all();
        engine_.cells_.copy_from(cells_, 0, engine_.slot());
    }
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        cells_.load(0, channel, plane, area, groups);
    }

private:
    [[nodiscard]] static Plan of_one_slot(Plan plan) {
        plan.batch = 0;
        return plan;
    }

    GpuEngine& engine_;
    CellStore cells_;
    Likeness likeness_;
};

/// narrow.comp describes the textures, of which each tile has one.
class GpuEngine::Bounds final : public TrailBounds {
public:
    explicit Bounds(GpuEngine& engine) : engine_(engine) {
        constexpr Index texel_cells = 8;
        for (Index tile = 0; tile < engine.plan().tiles(); ++tile) {
            const Size size = engine.plan().tile(tile).size;
            tiles_.emplace_back("bounds", gl::rgba32ui,
                                gl::ivec(round_up(size.width, group_cells) / texel_cells, size.height, channel_count));
        }
    }

    bool narrow(int generations, bool is_first) override {
        const Plan& plan = engine_.plan();
        any_apart_.assign(std::vector<std::uint32_t>(1), GL_DYNAMIC_READ);
        any_apart_.bind_storage(0);
        const ChannelChoice stepped([&](int channel) { return engine_.likeness().is_stepped(channel); });
        gl::Uniforms& uniforms = engine_.programs_.use({"narrow.comp", {}})
                                     .set("oldest_slot", engine_.slot(-generations))
                                     .set("channels", stepped.channels)
                                     .set("slots", plan.slots())
                                     .set("generations", generations)
                                     .set("is_first", is_first ? 1 : 0)
                                     .set("v1", engine_.world().v1)
                                     .set("v0", engine_.world().v0);
        for (Index tile = 0; tile < plan.tiles(); ++tile) {
            const Box area = plan.tile(tile);
            engine_.cells_.ring(tile / plan.columns()).bind_sampler(0);
            tiles_[tile].bind_image(0, GL_READ_WRITE);
            engine_.queue_.dispatch(
                uniforms.set("first_group", area.origin.x / group_cells),
                gl::ivec(4 * ceil_div(area.size.width, group_cells), area.size.height, stepped.count),
                8 + 2 * generations, gl::lanes_for(engine_.device_));
        }
        return any_apart_.read<std::uint32_t>(1).front() == 0;
    }

private:
    GpuEngine& engine_;
    std::vector<gl::Texture> tiles_;
    gl::Buffer any_apart_;
};

std::unique_ptr<CellCopy> GpuEngine::make_cell_copy() {
    return std::make_unique<Copy>(*this);
}

std::unique_ptr<TrailBounds> GpuEngine::make_trail_bounds() {
    return std::make_unique<Bounds>(*this);
}

} // namespace chromalife::gpu
