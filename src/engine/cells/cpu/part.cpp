#include "engine/cells/cpu/part.hpp"

#include "core/rules/state_code.hpp"
#include "core/world/extent.hpp"
#include "core/world/stencils.hpp"
#include "engine/cells/packed/plan.hpp"

#include <cstring>

namespace chromalife::cpu {
namespace {

/// Sets the bits from `to_bit` on that are set from `from_bit` on. It may read one word beyond them.
void add_bits(const std::uint8_t* from, Index from_bit, Word* to, Index to_bit, Index count) {
    const auto word_at = [&](Index index) {
        Word word = 0;
        std::memcpy(&word, from + index * Index{sizeof(Word)}, sizeof(Word));
        return word;
    };
    while (count > 0) {
        const Index taken = std::min(count, word_cells - to_bit % word_cells);
        const Index shift = from_bit % word_cells;
        const Word bits = word_at(from_bit / word_cells) >> shift | word_at(from_bit / word_cells + 1)
                                                                        << 1 << (63 - shift);
        to[to_bit / word_cells] |= (bits & ~Word{0} >> (word_cells - taken)) << to_bit % word_cells;
        from_bit += taken;
        to_bit += taken;
        count -= taken;
    }
}

} // namespace

Part::Stretch::Stretch(Axis of_world, Index first_inside, Index length_inside, Index halo)
    : axis(of_world), length(of_world.length) {
    if (!axis.is_loop && !axis.is_infinite) {
        first = std::max<Index>(0, first_inside - halo);
        length = std::min(axis.length, first_inside + length_inside + halo) - first;
    } else if (axis.is_infinite || length_inside + 2 * halo < axis.length) {
        first = first_inside - halo;
        length = length_inside + 2 * halo;
    }
}

Index Part::Stretch::offset_of(Index place) const {
    if (axis.is_infinite) {
        return place < first ? length : place - first;
    }
    return wrapped(place - first, axis.length);
}

bool Part::Stretch::touches(Index place, Index count) const {
    if (axis.is_infinite) {
        return place < first + length && place + count > first;
    }
    return offset_of(place) < length || offset_of(place) + count > axis.length;
}

template <typename Visit>
void Part::Stretch::for_each_run(Visit visit) const {
    if (axis.is_infinite) {
        visit(first, 0, length);
        return;
    }
    for (Index offset = 0; offset < length;) {
        const Index place = wrapped(first + offset, axis.length);
        const Index count = std::min(length - offset, axis.length - place);
        visit(place, offset, count);
        offset += count;
    }
}

Part::Part(const World& world, std::int64_t generation, int channel, const Box& box, Index halo, const LoadPlane& load)
    : world_(world), generation_(generation), channel_(channel), box_(box), halo_left_(halo),
      across_(world.topology().x, box.origin.x, round_up(box.size.width, group_cells), round_up(halo, group_cells)),
      down_(world.topology().y, box.origin.y, box.size.height, halo),
      layout_(cut_out(world, {across_.length, down_.length})), seams_(layout_), rule_(world.rules[channel]),
      planes_(plane_offset(2 + stored_age_planes(rule_.rule)) + layout_.guard_words()) {
    for (int index = 0; index <= age_planes(rule_.rule); ++index) {
        load_plane(load, index, plane_as_stored(index));
    }
    load_mask();
}

Index Part::plane_offset(int index) const {
    return layout_.guard_words() + index * layout_.plane_words;
}

void Part::load_plane(const LoadPlane& load, int index, Word* words) const {
    std::vector<CellGroup> groups;
    down_.for_each_run([&](Index y, Index first_row, Index rows) {
        across_.for_each_run([&](Index x, Index first_column, Index columns) {
            const Box area{{x / group_cells, y}, {ceil_div(x + columns, group_cells) - x / group_cells, rows}};
            groups.resize(area.size.cells() + 1);
            load(index, area, std::span(groups).first(area.size.cells()));
            for (Index row = 0; row < rows; ++row) {
                add_bits(reinterpret_cast<const std::uint8_t*>(&groups[row * area.size.width]), x % group_cells,
                         words + layout_.row_offset(first_row + row), first_column, columns);
            }
        });
    });
}

void Part::load_mask() {
    const Mask* const mask = world_.stencils.mask.get();
    open_.assign(mask != nullptr ? layout_.plane_words : 0, 0);
    if (mask != nullptr) {
        const auto load = [&](int /*plane*/, const Box& area, std::span<CellGroup> groups) {
            for_each_row(area, [&](Point first) {
                std::ranges::copy(mask->row(first.y).subspan(first.x, area.size.width), &groups[area.offset_of(first)]);
            });
        };
        load_plane(load, 0, open_.data());
    }
}

void Part::step() {
    halo_left_ -= rule_.rule.radius();
    Index first = down_.offset_of(box_.origin.y) - halo_left_;
    Index end = first + box_.size.height + 2 * halo_left_;
    if (down_.axis.is_loop && (first < 0 || end > down_.length)) { // The rows that still matter go round.
        first = 0;
        end = down_.length;
    }
    const StepJob job{layout_,
                      seams_,
                      rule_,
                      plane(present_),
                      plane(1 - present_),
                      std::max<Index>(first, 0),
                      std::min(end, down_.length),
                      ages(present_),
                      ages(1 - present_)};
    cpu::step(job);
    age(job);
    present_ = 1 - present_;
    ++generation_;

    for (int index = 0; !open_.empty() && index <= age_planes(rule_.rule); ++index) {
        std::transform(open_.begin(), open_.end(), plane_as_stored(index), plane_as_stored(index), std::bit_and{});
    }
    if (world_.is_fed()) {
        const auto is_near = [&](int channel, const Box& drop) {
            return channel == channel_ && across_.touches(drop.origin.x, drop.size.width) &&
                   down_.touches(drop.origin.y, drop.size.height);
        };
        for_each_splash(world_, generation_, is_near, [&](const Splash& splash) {
            for_each_wet_cell(splash, [&](Point cell) { set_cell(cell, 1); });
        });
    }
}

void Part::change(const World& world) {
    if (world.rules[channel_] != rule_.rule) {
        rule_ = CompiledRule(world.rules[channel_]);
    }
    const bool has_new_mask = world.stencils.mask != world_.stencils.mask;
    world_ = world;
    if (has_new_mask) {
        load_mask();
    }
}

void Part::set_cell(Point cell, int state) {
    const Index x = across_.offset_of(cell.x);
    const Index y = down_.offset_of(cell.y);
    if (x >= across_.length || y >= down_.length) {
        return;
    }
    const Word bit = Word{1} << x % word_cells;
    const unsigned planes_set = StateCode(rule_.rule).bits_of(state);
    for (int index = 0; index <= age_planes(rule_.rule); ++index) {
        Word& word = plane_as_stored(index)[layout_.row_offset(y) + x / word_cells];
        word = (planes_set >> index & 1) != 0 ? word | bit : word & ~bit;
    }
}

void Part::write_cells(const Box& box, std::span<const std::uint8_t> states) {
    if (across_.touches(box.origin.x, box.size.width) && down_.touches(box.origin.y, box.size.height)) {
        for_each_cell(box, [&](Point cell) { set_cell(cell, states[box.offset_of(cell)]); });
    }
}

void Part::copy_live_cells(const Box& area, Word* words) const {
    const Index row_words = round_up(area.size.width, group_cells) / word_cells;
    const Word* row = planes_.data() + plane_offset(present_) + layout_.row_offset(down_.offset_of(area.origin.y)) +
                      across_.offset_of(area.origin.x) / word_cells;
    for (Index y = 0; y < area.size.height; ++y, row += layout_.layer_words) {
        std::copy_n(row, row_words, words + y * row_words);
    }
}

} // namespace chromalife::cpu
