#include "simulation/objects/stepper.hpp"

namespace chromalife::objects {

std::string_view obstacle_to_splitting(const Rule& rule, int channel) {
    constexpr int widest = 10;
    if (rule.dimensions() == 3 || rule.has_levels()) {
        return rule.has_levels() ? "has levels" : "is 3D";
    }
    if (rule.births_from_nothing()) {
        return "fills empty space";
    }
    if (rule.reads_time() || (rule.is_program() && rule.as<RuleProgram>()->circuit.reads_place())) {
        return "reads random(), the generation or where a cell is";
    }
    if (rule.reads_beyond(channel)) {
        return "reads other channels";
    }
    return rule.radius() > widest ? "has a radius over 10" : "";
}

Stepper::Stepper(const Rule& rule, std::function<void()> heartbeat)
    : world_{.rules = {rule, rule, rule}}, judge_(world_.rules, 0), heartbeat_(std::move(heartbeat)) {
    judge_.begin(world_, 0);
    if (rule.states > 2 || radius() > 1) {
        coded_rule_ = rule.states > 2 || rule.is_program() ? std::nullopt : std::optional(rule);
        return;
    }
    BlockTable blocks;
    for (unsigned block = 0; block < blocks.size(); ++block) {
        table_.push_back(judge_.next_state({}, [=](int, Point at) { return (block & block_bit(at)) != 0 ? 1 : 0; }));
        blocks[block] = table_.back() != 0;
    }
    coded_rule_ = rule.has_own_states() ? rule_of_table(blocks, 2) : rule;
}

void Stepper::spend(std::int64_t work) {
    work_ += work;
    if (work_ >= next_beat_) {
        next_beat_ = work_ + 100'000;
        heartbeat_();
    }
    if (work_ > most_work_) {
        throw OutOfWork();
    }
}

/// Slides a block along each row, from one live cell above, in or below it to the next.
Cells Stepper::step_by_table(const Cells& cells) const {
    constexpr Index none = std::numeric_limits<Index>::max();
    constexpr unsigned left_columns = 0b110'110'110;
    Cells next;
    next.reserve(cells.size() + cells.size() / 2);
    const Cell* const end = cells.data() + cells.size();
    // For the rows above, here and below: the first cell that has not been taken in.
    std::array<const Cell*, 3> heads{cells.data(), cells.data(), cells.data()};
    while (heads[0] != end) {
        const auto first_row_of = [&](int row) { return heads[row] != end ? heads[row]->y + 1 - row : none; };
        const Index y = std::min({first_row_of(0), first_row_of(1), first_row_of(2)});
        const auto column_of = [&](int row) {
            return heads[row] != end && heads[row]->y == y - 1 + row ? heads[row]->x : none;
        };
        std::array columns{column_of(0), column_of(1), column_of(2)};
        unsigned block = 0;
        for (Index x = 0; (x = block != 0 ? x + 1 : std::ranges::min(columns)) != none;) {
            for (int row = 0; row < 3; ++row) {
                if (columns[row] == x) {
                    block |= block_bit({1, row - 1});
                    ++heads[row];
                    columns[row] = column_of(row);
                }
            }
            if (table_[block] != 0) {
                next.push_back({y, x - 1});
            }
            block = block << 1 & left_columns;
        }
    }
    return next;
}

void Stepper::step_by_model(const Cells& cluster, Cells& next) {
    const Box places = widened(bounds_of(cluster), {radius(), radius()});
    const Box seen = widened(places, {radius(), radius()});
    // Paid for in small parts before the memory is taken, which a long diagonal makes large.
    for_each_row(places, [&](Point) { spend(places.size.width * (reach() + 1) * (reach() + 1) / 16); });
    std::vector<std::uint8_t> states(seen.size.cells());
    for (const Cell& cell : cluster) {
        states[seen.offset_of(cell.place())] = cell.state;
    }
    for_each_cell(places, [&](Point place) {
        if (place.x == places.origin.x && place.y % 64 == 0) {
            heartbeat_();
        }
        if (const std::uint8_t state =
                judge_.next_state(place, [&](int, Point near) { return states[seen.offset_of(near)]; })) {
            next.push_back({place.y, place.x, state});
        }
    });
}

Cells Stepper::step(const Cells& cells) {
    spend(std::ssize(cells) + 4);
    if (!table_.empty()) {
        return step_by_table(cells);
    }
    Cells next;
    for (const Cells& cluster : clusters(cells, reach())) {
        step_by_model(cluster, next);
    }
    std::ranges::sort(next);
    return next;
}

Cells Stepper::run(Cells cells, std::int64_t generations) {
    for (; generations > 0; --generations) {
        cells = step(cells);
    }
    return cells;
}

} // namespace chromalife::objects
