#include "engine/gpu/shaders.hpp"
#include "engine/gpu/step.hpp"

namespace chromalife::gpu {
namespace {

/// Rules of radius 1, in 2D and 3D: one dispatch for each band.
class NearStep final : public Step {
public:
    NearStep(const World& world, Channels channels, gl::Device device)
        : program_(step_shader(world.rules[channels.first])), channels_(channels), device_(std::move(device)),
          rows_per_layer_(world.dimensions() == 3 ? world.size.height : 1), topology_(world.topology()),
          across_layers_(world.dimensions() == 3 ? topology_.z : topology_.y) {}

    void run(gl::Queue& queue, const CellStore& cells, int present_slot, int next_slot) override {
        const Plan& plan = cells.plan();
        const auto layers_in = [&](Index band) { return plan.band(band).size.height / rows_per_layer_; };
        const auto mask = [](bool set) { return set ? ~0U : 0U; };
        gl::Uniforms uniforms = program_.use()
                                    .set("present_layer", CellStore::layer(present_slot))
                                    .set("next_layer", CellStore::layer(next_slot))
                                    .set("first_channel", channels_.first)
                                    .set("width", plan.sheet.width)
                                    .set("rows_per_layer", rows_per_layer_)
                                    .set("wraps", mask(topology_.x.is_loop));
        for (Index band = 0; band < plan.bands(); ++band) {
            const Index before = wrapped(band - 1, plan.bands());
            const Index strip = strip_length(plan.groups() * plan.band_rows * channels_.count, 64, device_);
            cells.ring(band).bind_sampler(0);
            cells.ring(before).bind_sampler(1);
            cells.ring((band + 1) % plan.bands()).bind_sampler(2);
            cells.ring(band).bind_image(0, GL_WRITE_ONLY);
            cells.bind_ages(band, uniforms);
            uniforms.set("layers", layers_in(band))
                .set("layers_before", layers_in(before))
                .set("strip", strip)
                .set("has_before", mask(across_layers_.is_loop || band > 0))
                .set("has_after", mask(across_layers_.is_loop || band + 1 < plan.bands()));
            queue.dispatch(uniforms,
                           gl::ivec(plan.groups(), ceil_div(layers_in(band), strip) * rows_per_layer_, channels_.count),
                           (strip + 2) * (rows_per_layer_ > 1 ? 10 : 4));
        }
    }

private:
    gl::Program program_;
    Channels channels_;
    gl::Device device_;
    Index rows_per_layer_;
    Topology topology_;
    Axis across_layers_;
};

} // namespace

std::unique_ptr<Step> make_near_step(const World& world, Channels channels, const gl::Device& device) {
    return std::make_unique<NearStep>(world, channels, device);
}

} // namespace chromalife::gpu
