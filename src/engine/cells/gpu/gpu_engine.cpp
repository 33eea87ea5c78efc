#include "engine/cells/gpu/gpu_engine.hpp"

namespace chromalife::gpu {
namespace {

double bytes_needed(const World& world, const Plan& plan) {
    // For compiled shaders, a frame and its image, and the driver's own needs.
    double bytes = 192 << 20;
    bytes += CellStore::bytes_needed(world, plan, needs_next_ages(world)) +
             (world.has_trails() ? TrailTiles::bytes_needed(plan) : 0) +
             (world.dimensions() == 2 ? BlockLists::bytes_needed(plan) : 0);
    for (const Rule& rule : world.rules) {
        bytes += step_bytes(rule, plan);
    }
    return bytes;
}

} // namespace

Capacity GpuEngine::capacity(const gl::Device& device, int fuse) {
    // Smaller tiles mean less folding for a view, and larger ones fewer dispatches, which a real GPU waits between.
    const Index tile = device.is_software ? 2048 : 4096;
    // A band is one dispatch. Tuning keeps that short of the watchdog, but a depth that the user names is not timed.
    const int shrinking = std::max(1, fuse - std::ranges::max(tuned_depths) + 1);
    return {.free_bytes = device.free_bytes(),
            .tile_width = tile,
            .tile_height = tile,
            .band_height = std::min<Index>(device.max_texture_side, 32768),
            .max_side = 8192,
            .max_band_bytes = (std::int64_t{1} << 30) / shrinking,
            .bytes_needed = bytes_needed};
}

GpuEngine::GpuEngine(const World& world, const EngineOptions& options, const gl::Device& device)
    : PackedEngine(world, make_plan(world, options, capacity(device, options.fuse.value_or(1))), options),
      options_(options), device_(device), queue_(device, options.progress), cells_(world, plan()) {
    if (world.has_trails()) {
        trails_.emplace(plan(), gl::lanes_for(device));
    }
    offers_.device_images = this;
    offers_.device_planes = this;
    compile_rules();
    prepare_rates();
    sow_soup();
    start_trails();
}

void GpuEngine::compile_rules() {
    bare_step_.reset();
    step_.reset(); // Its scratch memory goes first.
    cells_.keep_next_ages(needs_next_ages(world()));
    step_.emplace(world(), runs_of(world(), likeness()), plan(), options_, device_);
    sleeper_.reset();
}

Method GpuEngine::method() const {
    Method method = step_->method(plan().batch, longest_run(world().has_trails()));
    method.leapt = PackedEngine::method().leapt;
    return method;
}

gl::Uniforms& GpuEngine::use_on_band(const gl::Shader& shader, Index band) {
    gl::Uniforms& uniforms = programs_.use(shader).set("present_layer", CellStore::layer(slot()));
    cells_.bind_ages(band, uniforms);
    return uniforms;
}

void GpuEngine::sow_soup() {
    for (int channel = 0; channel < channel_count; ++channel) {
        const SoupRecipe soup(world(), channel);
        for (Index band = 0; band < plan().bands(); ++band) {
            const Box area = plan().band(band);
            cells_.ring(band).bind_image(0, GL_WRITE_ONLY);
            queue_.dispatch(use_on_band({"soup.comp", {}}, band)
                                .set("channel", channel)
                                .set("first_row", area.origin.y)
                                .set("height", world().size.height)
                                .set("seed", glm::uvec2(soup.seed & 0xffff'ffff, soup.seed >> 32))
                                .set("offset", ivec(soup.offset))
                                .set("box_first", ivec(soup.box.origin))
                                .set("box_end", ivec(soup.box.end()))
                                .set("patch_side", soup.patch)
                                .set("lowest", soup.lowest)
                                .set("spread", soup.spread),
                            gl::ivec(plan().groups(), area.size.height, 1), 16);
        }
    }
    census_.cancel();
    sleeper_.reset();
    is_sown_all_over_ = world().soup.density > 0 && world().soup.kind != Soup::Kind::center;
}

void GpuEngine::place_trails() {
    for (Index tile = 0; tile < plan().tiles(); ++tile) {
        fold_tile(tile, Fold::fresh);
    }
}

int GpuEngine::step(int generations, bool fills_ring) {
    const bool is_bare = !fills_ring && world().has_trails() && step_->can_fuse();
    if (is_bare && !bare_step_) {
        bare_step_.emplace(without_trails(world()), runs_of(world(), likeness()), plan(), options_, device_);
    }
    WorldStep& steps = is_bare ? *bare_step_ : *step_;
    steps.set_generation(generation());
    if (!sleeper_ && can_sleep()) {
        const int deepest = std::min(steps.deepest(), options_.fuse.value_or(max_fuse));
        sleeper_.emplace(world(), plan(), runs_of(world(), likeness()), deepest, is_sown_all_over_, queue_, programs_,
                         sleep_tally_);
    }
    return sleeper_ ? sleeper_->run(steps, cells_, slot(), generations, trail_rest_, is_sleep_forced())
                    : steps.run(queue_, cells_, slot(), generations);
}

void GpuEngine::take_layers(Halos& from, Layers layers) {
    auto& source = dynamic_cast<GpuEngine&>(from);
    source.show_twins(false);
    forget_likeness();
    const Index rows_in_layer = world().dimensions() == 3 ? world().size.height : 1;
    revise();
    cells_.copy_from(source.cells_, source.slot(), slot(), layers.first * rows_in_layer);
}

void GpuEngine::fold_tile(Index tile, Fold kind) {
    const FoldTask task{tile, slot(), kind == Fold::fresh ? 1 : pending_generations(tile), kind};
    // Sums are of all channels.
    const bool needs_all = kind == Fold::fresh || (kind == Fold::reducing && trails_->reduced(tile) == nullptr);
    if (const BlockLists* const lists = sleeper_ && !needs_all ? sleeper_->lists_for_folding() : nullptr) {
        const ChannelChoice stepped([&](int channel) { return likeness().is_stepped(channel); });
        trails_->fold_awake(queue_, world(), cells_, task, *lists, stepped, trail_rest_.includes_blinkers);
    } else {
        const ChannelChoice chosen([&](int channel) { return needs_all || !likeness().is_twin(channel); });
        trails_->fold(queue_, world(), cells_, task, chosen);
    }
    mark_folded(tile);
}

void GpuEngine::fold(std::span<const Index> tiles) {
    for (const Index tile : tiles) {
        fold_tile(tile, Fold::plain);
    }
}

void GpuEngine::count_cells() {
    for (Index band = 0; band < plan().bands(); ++band) {
        constexpr Index rows_each = 32;
        const Index rows = plan().band(band).size.height;
        cells_.ring(band).bind_sampler(0);
        queue_.dispatch(
            use_on_band({"census.comp", {}}, band).set("rows", rows).set("first_count", band * channel_count),
            gl::ivec(plan().groups(), ceil_div(rows, rows_each), channel_count), rows_each);
    }
}

} // namespace chromalife::gpu
