#include "core/rules/mnca.hpp"
#include "engine/cells/gpu/border.hpp"
#include "engine/cells/gpu/shaders.hpp"
#include "engine/cells/gpu/step.hpp"
#include "system/gl/buffer.hpp"

#include <bit>

namespace chromalife::gpu {
namespace {

/// The passes run on patches of the world, as large as these allow: a real GPU waits between dispatches.
constexpr Index widest_patch = 16384;
constexpr Index tallest_patch = 8192;
constexpr double most_scratch_bytes_a_channel = 72 << 20;
/// What one byte of shaders/gpu/wide_spans.glsl can sum, and the room for that in its uniform block.
constexpr Index spans_per_batch = 127;
constexpr Index batch_capacity = 128;
/// The strips that one invocation of the scan walks through.
constexpr Index scan_block = 32;

/// The sizes of the passes over one patch.
struct Layout {
    Layout(Size patch, Index reach, Index strip_rows)
        : radius(reach), margin(round_up(reach, 32)), strip(strip_rows), rows(patch.height),
          words(4 * ceil_div(patch.width, group_cells)), strips_above(2 * reach / strip_rows) {}

    [[nodiscard]] glm::ivec2 entries() const { return gl::ivec(words + 2 * margin / 32 + 1, rows + 2 * radius); }
    [[nodiscard]] glm::ivec2 sums() const { return gl::ivec(8 * words, strips_above + ceil_div(rows, strip)); }
    [[nodiscard]] glm::ivec2 verdicts() const { return gl::ivec(words, rows); }
    /// The entries that are counted together. wide_rows.comp says why.
    [[nodiscard]] Index block_words() const {
        return static_cast<Index>(std::bit_ceil<std::uint64_t>(2 * margin / 32));
    }

    /// For one channel.
    [[nodiscard]] double bytes(const Rule& rule) const {
        const auto texels = [](glm::ivec2 size) { return static_cast<double>(size.x) * size.y; };
        const auto* const mnca = rule.as<Mnca>();
        const double stages = mnca != nullptr ? static_cast<double>(mnca->updates.size()) : 1; // At most.
        return 16 * ((mnca != nullptr ? channel_count : 1) * texels(entries()) + texels(sums())) +
               8 * stages * texels(verdicts());
    }

    Index radius;
    /// The cells copied on each side of the patch.
    Index margin;
    Index strip;
    Index rows;
    Index words;
    Index strips_above;
};

/// Halves the longer side of a band until the scratch textures are small enough.
Size patch_size(const Plan& plan, const Rule& rule, Index strip) {
    Size patch = intersection(plan.band(0), whole({widest_patch, tallest_patch})).size;
    while (Layout(patch, rule.radius(), strip).bytes(rule) > most_scratch_bytes_a_channel) {
        Index& side = patch.width > 4 * patch.height ? patch.width : patch.height;
        side = round_up(ceil_div(side, 2), group_cells);
    }
    return patch;
}

/// Wide rules of any radius and shape, and MNCA. No pass walks further than a short strip, whatever the radius;
/// shaders/gpu/wide_*.comp describe them in turn.
class WideStep final : public Step {
public:
    explicit WideStep(const StepTask& task)
        : channels_(task.channels), counted_(task.world.is_coupled() ? Channels{0, channel_count} : channels_),
          device_(task.device), topology_(task.world.topology()), radius_(task.rule().radius()), plan_(task.rule()),
          border_(Border::of(task, counted_)), rows_(wide_rows_shader(border_.has_value())),
          changes_(wide_changes_shader(task.rule())), judge_(wide_verdicts_shader(task.rule(), plan_)),
          commit_(wide_commit_shader(task.rule(), plan_)) {
        upload_outlines();
        upload_ranges();
        Index spans = 1;
        for (const WidePlan::Tally& tally : plan_.tallies) {
            spans = std::max<Index>(spans, std::ssize(tally.outline));
        }
        // Within a strip the outline is summed twice, which pays only where it is short.
        if (spans <= 16 && plan_.most_ranges() <= 32) {
            const Index words = patch_size(task.plan, task.rule(), 63).cells() / 32 * channels_.count;
            strip_ = std::min(std::max<Index>(strip_length(words, 63, device_), 8), spans_per_batch / spans);
        }
        patch_ = patch_size(task.plan, task.rule(), strip_);
        const Layout layout(patch_, radius_, strip_);
        entries_ = gl::Texture("wide rows", gl::rgba32ui, {layout.entries(), counted_.count});
        sums_ = gl::Texture("wide sums", gl::rgba32ui, {layout.sums(), channels_.count});
        verdicts_ = gl::Texture("wide verdicts", gl::rg32ui,
                                {layout.verdicts(), channels_.count * static_cast<int>(plan_.stages.size())});
        changes_.use().set("block_words", layout.block_words());
        judge_.use().set("block_words", layout.block_words());
        for (Index band = 0; band < task.plan.bands(); ++band) {
            const Box area = task.plan.band(band);
            for (Index y = area.origin.y; y < area.end().y; y += patch_.height) {
                for (Index x = 0; x < area.size.width; x += patch_.width) {
                    list_phases(intersection(area, {{x, y}, patch_}));
                }
            }
        }
    }

    [[nodiscard]] int phases() const override { return static_cast<int>(phases_.size()); }

    void run(gl::Queue& queue, const CellStore& cells, const Pass& pass, int phase) override {
        const auto& [kind, patch, tally, batch] = phases_[phase];
        const Layout layout(patch.size, radius_, strip_);
        if (border_ && phase == 0) {
            border_->gather(queue, cells, pass.present_slot);
        }
        switch (kind) {
        case Phase::Kind::rows:
            copy_rows(queue, cells, pass.present_slot, patch.origin, layout);
            break;
        case Phase::Kind::changes:
            sum_changes(queue, layout, tally, batch);
            break;
        case Phase::Kind::scan_within_blocks:
        case Phase::Kind::scan_across_blocks:
            scan(queue, layout, kind == Phase::Kind::scan_across_blocks);
            break;
        case Phase::Kind::verdicts:
            judge(queue, layout, tally);
            break;
        case Phase::Kind::commit:
            commit(queue, cells, pass, patch);
            break;
        }
    }

private:
    struct Phase {
        enum class Kind { rows, changes, scan_within_blocks, scan_across_blocks, verdicts, commit };

        Kind kind;
        Box patch;
        int tally = 0;
        Index batch = 0;
    };

    void list_phases(const Box& patch) {
        using enum Phase::Kind;
        phases_.push_back({rows, patch});
        for (int tally = 0; tally < std::ssize(plan_.tallies); ++tally) {
            for (Index batch = 0; batch < batch_count(plan_.tallies[tally]); ++batch) {
                phases_.push_back({changes, patch, tally, batch});
            }
            phases_.push_back({scan_within_blocks, patch});
            if (Layout(patch.size, radius_, strip_).sums().y >= 2 * scan_block) {
                phases_.push_back({scan_across_blocks, patch});
            }
            phases_.push_back({verdicts, patch, tally});
        }
        phases_.push_back({Phase::Kind::commit, patch});
    }

    void upload_outlines() {
        const Index margin = round_up(radius_, 32);
        std::vector<glm::ivec4> batches;
        for (const WidePlan::Tally& tally : plan_.tallies) {
            const Index first = first_spans_.emplace_back(std::ssize(batches));
            batches.resize(first + batch_count(tally) * batch_capacity);
            for (Index i = 0; const Span& span : tally.outline) {
                batches[first + i / spans_per_batch * batch_capacity + i % spans_per_batch] = {
                    gl::ivec(span.dy + radius_, span.plus + margin, span.minus + margin), 0};
                ++i;
            }
        }
        outlines_.assign(batches, GL_STATIC_DRAW);
    }

    void upload_ranges() {
        for (const WidePlan::Stage& stage : plan_.stages) {
            const std::size_t first = range_pairs_.size();
            range_pairs_.resize(
                first + std::max({stage.birth.ranges().size(), stage.of_living.ranges().size(), std::size_t{1}}),
                glm::uvec4(0));
            for (const auto& [counts, side] : {std::pair{&stage.birth, 0}, {&stage.of_living, 2}}) {
                for (std::size_t pair = first; const auto [low, high] : counts->ranges()) {
                    range_pairs_[pair][side] = low;
                    range_pairs_[pair++][side + 1] = high - low + 1;
                }
            }
            pairs_of_stages_.emplace_back(first, range_pairs_.size());
        }
        ranges_.assign(range_pairs_, GL_STATIC_DRAW);
    }

    /// An empty outline takes one too, which clears the sums.
    [[nodiscard]] static Index batch_count(const WidePlan::Tally& tally) {
        return std::max<Index>(ceil_div(std::ssize(tally.outline), spans_per_batch), 1);
    }

    Index bind_spans(int tally, Index batch, gl::Uniforms& uniforms) const {
        constexpr auto span_bytes = Index{sizeof(glm::ivec4)};
        const auto& [channel, outline, highest_total] = plan_.tallies[tally];
        const Index count = std::min(spans_per_batch, std::ssize(outline) - batch * spans_per_batch);
        outlines_.bind_uniforms(0, (first_spans_[tally] + batch * batch_capacity) * span_bytes,
                                batch_capacity * span_bytes);
        uniforms.set("span_count", count)
            .set("source", glm::ivec2(channel.value_or(channels_.first) - counted_.first, channel ? 0 : 1));
        return count;
    }

    void copy_rows(gl::Queue& queue, const CellStore& cells, int slot, Point corner, const Layout& layout) {
        const Plan& plan = cells.plan();
        const glm::ivec2 size = layout.entries();
        const Index first_x = corner.x - layout.margin;
        // An invocation counts the block before its strip too.
        const Index wanted = strip_length(Index{size.x} * size.y * counted_.count, 64, device_);
        const Index strip = round_up(std::max<Index>(wanted, 4), layout.block_words());
        gl::Uniforms& uniforms = rows_.use()
                                     .set("present_layer", CellStore::layer(slot, counted_.first))
                                     .set("width", plan.sheet.width)
                                     .set("first_x", topology_.x.locate(first_x).value_or(first_x))
                                     .set("first_y", corner.y - radius_)
                                     .set("wraps", topology_.x.is_loop ? 1 : 0)
                                     .set("words", size.x)
                                     .set("block_words", layout.block_words())
                                     .set("strip", strip);
        if (border_) {
            border_->bind(uniforms);
        }
        entries_.bind_image(0, GL_WRITE_ONLY);
        for (Index target = 0; target < size.y;) {
            const Index unwrapped = corner.y - radius_ + target;
            const Index row = wrapped(unwrapped, plan.sheet.height);
            const Index band = row / plan.band_rows;
            const Index rows = std::min(size.y - target, plan.band(band).end().y - row);
            if (target > 0) {
                queue.overlap_next();
            }
            cells.ring(band).bind_sampler(0);
            uniforms.set("source_row", topology_.y.locate(unwrapped) ? row % plan.band_rows : -1)
                .set("target_row", target);
            queue.dispatch(uniforms, gl::ivec(ceil_div(size.x, strip), rows, counted_.count), 2 * strip,
                           gl::lanes_for(device_));
            target += rows;
        }
    }

    void sum_changes(gl::Queue& queue, const Layout& layout, int tally, Index batch) {
        entries_.bind_sampler(1);
        sums_.bind_image(0, GL_READ_WRITE);
        gl::Uniforms& uniforms = changes_.use().set("strip", strip_).set("first_top", -layout.strips_above * strip_);
        const Index spans = bind_spans(tally, batch, uniforms);
        queue.dispatch(uniforms.set("adds", batch > 0 ? 1 : 0),
                       gl::ivec(layout.words, layout.sums().y, channels_.count), 2 * spans * strip_ + 16);
    }

    void scan(gl::Queue& queue, const Layout& layout, bool is_across_blocks) {
        const glm::ivec2 size = layout.sums();
        const Index block = is_across_blocks ? size.y : scan_block;
        const Index stride = is_across_blocks ? scan_block : 1;
        sums_.bind_image(0, GL_READ_WRITE);
        queue.dispatch(scan_.use().set("strips", size.y).set("block", block).set("stride", stride),
                       gl::ivec(size.x, ceil_div(size.y, block), channels_.count), 2 * block / stride);
    }

    void judge(gl::Queue& queue, const Layout& layout, int tally) {
        entries_.bind_sampler(1);
        sums_.bind_sampler(2);
        verdicts_.bind_image(0, GL_WRITE_ONLY);
        ranges_.bind_storage(0);
        gl::Uniforms& uniforms = judge_.use()
                                     .set("strip", strip_)
                                     .set("rows", layout.rows)
                                     .set("strips_above", layout.strips_above)
                                     .set("block", scan_block);
        const Index spans = bind_spans(tally, 0, uniforms);
        for (int stage = 0, judged = 0; stage < std::ssize(plan_.stages); ++stage) {
            if (plan_.stages[stage].tally != tally) {
                continue;
            }
            if (judged++ > 0) {
                queue.overlap_next();
            }
            const glm::ivec2 pairs = pairs_of_stages_[stage];
            queue.dispatch(uniforms.set("first_ranges", range_pairs_[pairs.x])
                               .set("more_ranges", pairs + glm::ivec2(1, 0))
                               .set("lists_deaths", plan_.stages[stage].lists_deaths ? ~0U : 0U)
                               .set("first_layer", stage * channels_.count),
                           gl::ivec(layout.words, ceil_div(layout.rows, strip_), channels_.count),
                           16 + 2 * spans * (strip_ - 1) + (pairs.y - pairs.x + 1) * strip_);
        }
    }

    void commit(gl::Queue& queue, const CellStore& cells, const Pass& pass, const Box& patch) {
        const Plan& plan = cells.plan();
        const Index band = patch.origin.y / plan.band_rows;
        gl::Uniforms& uniforms =
            commit_.use()
                .set("present_layer", CellStore::layer(pass.present_slot))
                .set("next_layer", CellStore::layer(pass.next_slot))
                .set("first_channel", channels_.first)
                .set("channels", channels_.count)
                .set("width", plan.sheet.width)
                .set("origin", gl::ivec(patch.origin.x / group_cells, patch.origin.y % plan.band_rows));
        verdicts_.bind_sampler(1);
        cells.bind_for_step(band, uniforms);
        queue.dispatch(uniforms, gl::ivec(ceil_div(patch.size.width, group_cells), patch.size.height, channels_.count),
                       2 + 4 * std::ssize(plan_.stages), gl::lanes_for(device_));
    }

    Channels channels_;
    /// Those whose rows are copied.
    Channels counted_;
    gl::Device device_;
    Topology topology_;
    Index radius_;
    WidePlan plan_;
    Index strip_ = 1;
    Size patch_;
    std::vector<Phase> phases_;
    /// Where each tally starts in outlines_.
    std::vector<Index> first_spans_;
    /// What ranges_ holds, and where each stage starts and ends in that.
    std::vector<glm::uvec4> range_pairs_;
    std::vector<glm::ivec2> pairs_of_stages_;

    std::optional<Border> border_;
    gl::Program rows_;
    gl::Program changes_;
    gl::Program scan_{{"wide_scan.comp", {}}};
    gl::Program judge_;
    gl::Program commit_;
    gl::Buffer outlines_;
    gl::Buffer ranges_;
    gl::Texture entries_;
    gl::Texture sums_;
    gl::Texture verdicts_;
};

} // namespace

std::unique_ptr<Step> make_wide_step(const StepTask& task) {
    return std::make_unique<WideStep>(task);
}

double wide_step_bytes(const Rule& rule, const Plan& plan) {
    return std::min(Layout(plan.band(0).size, rule.radius(), 1).bytes(rule), most_scratch_bytes_a_channel);
}

} // namespace chromalife::gpu
