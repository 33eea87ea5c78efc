#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/gpu/step.hpp"

namespace chromalife::gpu {
namespace {

/// 3D rules: one dispatch for each band.
class VolumeStep final : public Step {
public:
    explicit VolumeStep(const StepTask& task)
        : program_(volume_step_shader(task.rule())), channels_(task.channels), topology_(task.world.topology()),
          strip_(strip_length(task.plan.groups() * task.plan.sheet.height * channels_.count, 64, task.device)),
          lanes_(gl::lanes_for(task.device)) {}

    void run(gl::Queue& queue, const CellStore& cells, const Pass& pass, int /*phase*/) override {
        const Plan& plan = cells.plan();
        const Index height = topology_.y.length;
        const auto layers_in = [&](Index band) { return plan.band(band).size.height / height; };
        const auto mask = [](bool set) { return set ? ~0U : 0U; };
        gl::Uniforms& uniforms = program_.use()
                                     .set("present_layer", CellStore::layer(pass.present_slot))
                                     .set("next_layer", CellStore::layer(pass.next_slot))
                                     .set("first_channel", channels_.first)
                                     .set("width", plan.sheet.width)
                                     .set("rows_per_layer", height)
                                     .set("strip", strip_)
                                     .set("wraps", glm::uvec2(mask(topology_.x.is_loop), mask(topology_.y.is_loop)));
        for (Index band = 0; band < plan.bands(); ++band) {
            const Index first_layer = plan.band(band).origin.y / height;
            if (band > 0) {
                queue.overlap_next();
            }
            cells.bind_neighbors(band);
            cells.bind_for_step(band, uniforms);
            uniforms.set("layers", layers_in(band))
                .set("layers_before", layers_in(wrapped(band - 1, plan.bands())))
                .set("has_before", mask(topology_.z.locate(first_layer - 1).has_value()))
                .set("has_after", mask(topology_.z.locate(first_layer + layers_in(band)).has_value()));
            queue.dispatch(uniforms,
                           gl::ivec(plan.groups(), ceil_div(layers_in(band), strip_) * height, channels_.count),
                           (strip_ + 2) * 10, lanes_);
        }
    }

private:
    gl::Program program_;
    Channels channels_;
    Topology topology_;
    Index strip_;
    gl::Lanes lanes_;
};

} // namespace

std::unique_ptr<Step> make_volume_step(const StepTask& task) {
    return std::make_unique<VolumeStep>(task);
}

} // namespace chromalife::gpu
