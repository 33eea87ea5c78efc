#include "engine/cells/gpu/border.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/gpu/step.hpp"
#include "engine/cells/packed/step_kind.hpp"
#include "engine/cells/packed/tree_circuit.hpp"

namespace chromalife::gpu {
namespace {

/// The largest circuit of a table that is fused.
constexpr std::size_t most_choices_fused = 160;

int deepest_pass(const Rule& rule, const Plan& plan) {
    // A pass reads the bands beside its own, and none beyond them.
    const Index most_rows = plan.bands() > 1 ? plan.band(plan.bands() - 1).size.height : max_fuse;
    return static_cast<int>(std::min<Index>(most_rows, deepest_for_registers(rule)));
}

/// 2D rules of radius 1, and small tables: one dispatch for each band, of one generation or several.
class FlatStep final : public Step {
public:
    explicit FlatStep(const StepTask& task)
        : world_(task.world), channels_(task.channels), has_bands_(task.plan.bands() > 1),
          planes_(1 + age_planes(task.rule())), border_(Border::of(task, channels_)),
          deepest_(border_ ? 1 : deepest_pass(task.rule(), task.plan)) {}

    [[nodiscard]] int deepest() const override { return deepest_; }
    [[nodiscard]] bool can_sleep() const override { return true; }

    void run(gl::Queue& queue, const CellStore& cells, const Pass& pass, int /*phase*/) override {
        const Plan& plan = cells.plan();
        const auto [depth, strip] = pass.variant;
        if (border_) {
            border_->gather(queue, cells, pass.present_slot);
        }
        gl::Uniforms& uniforms = use(depth, pass.lists != nullptr, plan)
                                     .set("present_layer", CellStore::layer(pass.present_slot, channels_.first))
                                     .set("next_layer", CellStore::layer(pass.next_slot, channels_.first))
                                     .set("first_age_layer", cells.first_age_layer(channels_.first))
                                     .set("strip", strip);
        if (border_) {
            border_->bind(uniforms);
        }
        if (pass.lists != nullptr) {
            pass.lists->bind_stamps(uniforms)
                .set("stamp", pass.stamp)
                .set("first_channel", channels_.first)
                .set("before_layer", CellStore::layer(pass.slot_before, channels_.first));
        }
        for (Index band = 0; band < plan.bands(); ++band) {
            const Box area = plan.band(band);
            if (band > 0) {
                queue.overlap_next();
            }
            cells.bind_planes(band, has_bands_, planes_ > 1, pass.lists != nullptr ? GL_READ_WRITE : GL_WRITE_ONLY);
            uniforms.set("first_row", area.origin.y)
                .set("rows", area.size.height)
                .set("rows_before", plan.band(wrapped(band - 1, plan.bands())).size.height)
                .set("rows_after", plan.band(wrapped(band + 1, plan.bands())).size.height);
            // Its arithmetic counts too: a generation takes about as long as one access.
            const Index accesses = (strip + 2 * depth) * (3 + depth) * planes_;
            if (pass.lists == nullptr) {
                queue.dispatch(uniforms, gl::ivec(plan.groups(), ceil_div(area.size.height, strip), channels_.count),
                               accesses);
                continue;
            }
            for (Index regions = pass.lists->regions_in_band(), region = 0; region < regions; ++region) {
                if (region > 0) {
                    queue.overlap_next();
                }
                pass.lists->dispatch(queue, uniforms, band * regions + region, channels_, false, accesses);
            }
        }
    }

private:
    /// Compiles each depth when it is first used.
    gl::Uniforms& use(int depth, bool is_listed, const Plan& plan) {
        std::optional<gl::Program>& program = (is_listed ? listed_programs_ : programs_).at(depth - 1);
        if (program) {
            return program->use();
        }
        const gl::Shader shader = flat_step_shader(world_, channels_.first, depth, has_bands_);
        return program.emplace(is_listed ? listed(shader) : shader)
            .use()
            .set("width", plan.sheet.width)
            .set("height", plan.sheet.height)
            .set("ring_layers", CellStore::layer(plan.slots()));
    }

    World world_;
    Channels channels_;
    bool has_bands_;
    int planes_;
    /// It is one cell wide, which lasts for one generation.
    std::optional<Border> border_;
    int deepest_;
    std::array<std::optional<gl::Program>, max_fuse> programs_;
    std::array<std::optional<gl::Program>, max_fuse> listed_programs_;
};

} // namespace

// A pass that runs out of registers is slower than a shallow one. Each stage holds five words for each plane of ages,
// or ten under a table, on top of Life's 25.
int deepest_for_registers(const Rule& rule) {
    const int ages = age_planes(rule);
    if (rule.is_table()) {
        return ages <= 2 && circuit_of(rule)->choices.size() <= most_choices_fused / 2 ? 4 : 2;
    }
    // A rule that is written out block by block has 3 to 13 times Life's code.
    if (is_judged_by_block(rule)) {
        return ages <= 2 ? 2 : 1;
    }
    return ages == 0 ? max_fuse : (ages <= 2 ? 4 : 2);
}

bool takes_flat_step(const Rule& rule) {
    const StepKind kind = step_kind(rule);
    return kind == StepKind::counted || kind == StepKind::arranged || (kind == StepKind::tree && is_small_table(rule));
}

bool is_small_table(const Rule& rule) {
    const std::optional<TreeCircuit> circuit = age_planes(rule) <= 3 ? circuit_of(rule) : std::nullopt;
    return circuit && circuit->choices.size() <= most_choices_fused;
}

std::unique_ptr<Step> make_flat_step(const StepTask& task) {
    return std::make_unique<FlatStep>(task);
}

} // namespace chromalife::gpu
