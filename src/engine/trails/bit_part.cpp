#include "core/world/stencils.hpp"
#include "engine/cells/packed/plan.hpp"
#include "engine/trails/excerpt_cells.hpp"
#include "engine/trails/part.hpp"

namespace chromalife::in_view {
namespace {

using cpu::Word;
using cpu::word_cells;

/// Runs on the cpu engine's kernels.
class BitPart final : public Part {
public:
    BitPart(const PartSource& source, int channel, const Box& box)
        : Part(source.world, source.generation, box, source.halo),
          rows_{excerpt_.place_of(box.origin).value().y, box.size.height}, halo_left_(source.halo),
          own_world_(excerpt_.of(world_)), layout_(own_world_), seams_(layout_) {
        for (int index = 0; index < channel_count; ++index) {
            if (index != channel && !source.takes_all_channels) {
                continue;
            }
            const Rule& rule = world_.rules[index];
            Channel& own = channels_.emplace_back(
                Channel{index, cpu::CompiledRule(rule),
                        std::vector<Word>(plane_offset(2 + cpu::stored_age_planes(rule)) + layout_.guard_words())});
            for (int plane = 0; plane <= age_planes(rule); ++plane) {
                const auto load = [&](const Box& area, std::span<CellGroup> groups) {
                    source.cells.load_plane(index, plane, area, groups);
                };
                add_plane(excerpt_, load, plane_as_stored(own, plane), layout_.layer_words);
            }
        }
        load_mask();
        make_border();
    }

    [[nodiscard]] std::unique_ptr<Part> clone() const override { return std::make_unique<BitPart>(*this); }

    void start(Patch& patch, bool is_placed) override {
        std::vector<Word> cells(patch.plane_words());
        copy_live_cells(patch, cells.data());
        is_placed ? patch.start_placed(cells.data(), world_.v1) : patch.start_unknown(cells.data());
    }

    void run_until(std::int64_t end, std::span<Patch> patches, const std::atomic<bool>& is_canceled) override {
        while (patches.empty() && generation_ < end && !is_canceled) {
            step();
        }
        if (generation_ >= end || is_canceled) {
            return;
        }
        const cpu::TrailRates rates(world_);
        const auto slots = static_cast<int>(std::min<std::int64_t>(end - generation_, max_batch)) + 1;
        // The gap spreads a patch's planes over the cache's sets.
        const Index slot_words =
            std::ranges::max_element(patches, {}, &Patch::plane_words)->plane_words() + cpu::vector_words;
        const auto ring = std::make_unique_for_overwrite<Word[]>((patches.size() * slots + 1) * slot_words);
        const auto in_ring = [&](std::size_t patch, int slot) { return &ring[(patch * slots + slot) * slot_words]; };

        while (generation_ < end && !is_canceled) {
            const auto batch = static_cast<int>(std::min<std::int64_t>(end - generation_, max_batch));
            for (int slot = 0; slot <= batch; ++slot) {
                if (slot > 0) {
                    step();
                }
                for (std::size_t patch = 0; patch < patches.size(); ++patch) {
                    copy_live_cells(patches[patch], in_ring(patch, slot));
                }
            }
            for (std::size_t patch = 0; patch < patches.size(); ++patch) {
                std::array<const Word*, max_batch + 1> planes{};
                for (int slot = 0; slot <= batch; ++slot) {
                    planes[slot] = in_ring(patch, slot);
                }
                patches[patch].fold(std::span(planes).first(batch + 1), rates);
            }
        }
    }

    void change(const World& world) override {
        const World before = std::exchange(world_, world);
        own_world_ = excerpt_.of(world);
        if (world.rules != before.rules) {
            for (Channel& channel : channels_) {
                channel.rule = cpu::CompiledRule(world.rules[channel.index]);
            }
            make_border();
        }
        if (world.stencils.mask != before.stencils.mask) {
            load_mask();
        }
    }

    void write_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override {
        if (Channel* const own = find_channel(channel)) {
            excerpt_.for_each_piece(box, [&](const Box& piece, Point /*place*/) {
                for_each_cell(piece, [&](Point cell) { set_cell(*own, cell, states[box.offset_of(cell)]); });
            });
        }
    }

private:
    struct Channel {
        int index;
        cpu::CompiledRule rule;
        /// The even generation, the odd one, and then the ages.
        std::vector<Word> planes;
    };

    [[nodiscard]] Channel* find_channel(int index) {
        const auto found = std::ranges::find(channels_, index, &Channel::index);
        return found != channels_.end() ? &*found : nullptr;
    }
    [[nodiscard]] Index plane_offset(int index) const { return layout_.guard_words() + index * layout_.plane_words; }
    [[nodiscard]] Word* live_cells(Channel& channel, int parity) const { return &channel.planes[plane_offset(parity)]; }
    [[nodiscard]] Word* ages(Channel& channel, int parity) const {
        return &channel.planes[plane_offset(2 + cpu::first_age_plane(channel.rule.rule, parity))];
    }
    /// Numbered as in StateCode.
    [[nodiscard]] Word* plane_as_stored(Channel& channel, int index) const {
        return index == 0 ? live_cells(channel, parity_) : ages(channel, parity_) + (index - 1) * layout_.plane_words;
    }

    void make_border() {
        if (layout_.topology.is_twisted()) {
            border_.emplace(own_world_);
        }
    }

    void load_mask() {
        const Mask* const mask = world_.stencils.mask.get();
        open_.assign(mask != nullptr ? layout_.plane_words : 0, 0);
        if (mask != nullptr) {
            const auto load = [&](const Box& area, std::span<CellGroup> groups) {
                for_each_row(area, [&](Point first) {
                    std::ranges::copy(mask->row(first.y).subspan(first.x, area.size.width),
                                      &groups[area.offset_of(first)]);
                });
            };
            add_plane(excerpt_, load, open_.data(), layout_.layer_words);
        }
    }

    /// Those that the box still depends on after the next generation.
    [[nodiscard]] Layers rows_that_matter() const {
        const Layers all{0, layout_.layers};
        const Layers near{rows_.first - halo_left_, rows_.count + 2 * halo_left_};
        const bool go_round = layout_.topology.y.is_loop && intersection(near, all) != near;
        return go_round || border_ ? all : intersection(near, all);
    }

    void step() {
        int radius = 0;
        PerChannel<const Word*> present{};
        cpu::Surroundings surroundings{own_world_, generation_};
        for (Channel& channel : channels_) {
            radius = std::max(radius, channel.rule.rule.radius());
            present[channel.index] = live_cells(channel, parity_);
            surroundings.ages[channel.index] = ages(channel, parity_);
            if (border_) {
                border_->gather(channel.index, present[channel.index], ages(channel, parity_));
            }
        }
        halo_left_ -= radius;
        const Layers rows = rows_that_matter();
        for (Channel& channel : channels_) {
            const cpu::StepJob job{.layout = layout_,
                                   .seams = seams_,
                                   .rule = channel.rule,
                                   .present = present[channel.index],
                                   .next = live_cells(channel, 1 - parity_),
                                   .first_layer = rows.first,
                                   .end_layer = rows.end(),
                                   .ages = ages(channel, parity_),
                                   .next_ages = ages(channel, 1 - parity_),
                                   .channels = present,
                                   .border = border_ ? &*border_ : nullptr,
                                   .channel = channel.index,
                                   .surroundings = &surroundings};
            cpu::step(job);
            cpu::age(job);
        }
        parity_ = 1 - parity_;
        ++generation_;
        apply_mask();
        if (world_.is_fed()) {
            land_rain();
        }
    }

    void apply_mask() {
        for (Channel& channel : channels_) {
            for (int index = 0; !open_.empty() && index <= age_planes(channel.rule.rule); ++index) {
                Word* const words = plane_as_stored(channel, index);
                std::transform(open_.begin(), open_.end(), words, words, std::bit_and{});
            }
        }
    }

    void land_rain() {
        const auto is_near = [&](int channel, const Box& drop) {
            return find_channel(channel) != nullptr && excerpt_.may_have(drop);
        };
        for_each_splash(world_, generation_, is_near, [&](const Splash& splash) {
            for_each_wet_cell(splash, [&](Point cell) { set_cell(*find_channel(splash.channel), cell, 1); });
        });
    }

    void set_cell(Channel& channel, Point cell, int state) {
        const std::optional<Point> place = excerpt_.place_of(cell);
        if (!place) {
            return;
        }
        const Word bit = Word{1} << place->x % word_cells;
        const StateCode code(channel.rule.rule);
        for (int index = 0; index < code.planes(); ++index) {
            Word& word = plane_as_stored(channel, index)[layout_.row_offset(place->y) + place->x / word_cells];
            word = (code.bits_of(state) >> index & 1) != 0 ? word | bit : word & ~bit;
        }
    }

    /// In whole groups for each row.
    void copy_live_cells(const Patch& patch, Word* words) {
        const Size size = patch.box().size;
        const Point place = excerpt_.place_of(patch.box().origin).value();
        const Index row_words = round_up(size.width, group_cells) / word_cells;
        const Word* row = live_cells(*find_channel(patch.channel()), parity_) + layout_.row_offset(place.y);
        for (Index y = 0; y < size.height; ++y, row += layout_.layer_words, words += row_words) {
            if (place.x % word_cells == 0) {
                std::copy_n(row + place.x / word_cells, row_words, words);
            } else {
                std::fill_n(words, row_words, 0);
                add_bits(row, place.x, words, 0, size.width);
            }
        }
    }

    /// Of its box, in the excerpt.
    Layers rows_;
    Index halo_left_;
    /// The excerpt as a world.
    World own_world_;
    cpu::Layout layout_;
    cpu::Seams seams_;
    std::optional<cpu::Border> border_;
    std::vector<Channel> channels_;
    /// A plane of the cells that the mask leaves open, if there is one.
    std::vector<Word> open_;
    int parity_ = 0;
};

} // namespace

std::unique_ptr<Part> make_bit_part(const PartSource& source, int channel, const Box& box) {
    return std::make_unique<BitPart>(source, channel, box);
}

} // namespace chromalife::in_view
