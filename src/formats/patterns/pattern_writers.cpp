#include "formats/patterns/pattern_writers.hpp"

#include "core/world/extent.hpp"
#include "core/world/grid_suffix.hpp"
#include "core/world/parameters.hpp"
#include "formats/patterns/embedded_rule.hpp"
#include "formats/patterns/macrocell_writer.hpp"
#include "formats/patterns/pattern_readers.hpp"

#include <fmt/format.h>

namespace chromalife::io {
namespace {

/// Turns runs into the body of an RLE file.
class RleEncoder {
public:
    RleEncoder(int states, const ByteSink& sink) : multistate_(states > 2), sink_(sink) {}

    void add(const Run& run) {
        if (run.first == at_ && run.state == state_) {
            length_ += run.length;
        } else {
            put_state(length_, state_);
            if (run.first.z > at_.z) {
                put(run.first.z - at_.z, "/");
                at_ = {0, 0, run.first.z};
            }
            if (run.first.y > at_.y) {
                put(run.first.y - at_.y, "$");
                at_.x = 0;
            }
            put_state(run.first.x - at_.x, 0);
            length_ = run.length;
            state_ = run.state;
        }
        at_ = {run.first.x + run.length, run.first.y, run.first.z};
    }

    void finish() {
        put_state(length_, state_);
        put(1, "!");
        sink_(text_ + '\n');
    }

private:
    void put_state(Index count, int state) {
        if (!multistate_ || state == 0) {
            put(count, multistate_ ? "." : (state == 0 ? "b" : "o"));
            return;
        }
        const std::array letters{static_cast<char>('p' + (state - 25) / 24), static_cast<char>('A' + (state - 1) % 24)};
        put(count, std::string_view(letters.data(), 2).substr(state > 24 ? 0 : 1));
    }

    void put(Index count, std::string_view symbol) {
        constexpr std::size_t line_length = 70;
        if (count == 0) {
            return;
        }
        const fmt::format_int number(count);
        const std::size_t digits = count > 1 ? number.size() : 0;
        if (column_ + digits + symbol.size() > line_length) {
            text_ += '\n';
            column_ = 0;
            if (text_.size() > 1 << 16) {
                sink_(text_);
                text_.clear();
            }
        }
        text_.append(number.data(), digits).append(symbol);
        column_ += digits + symbol.size();
    }

    bool multistate_;
    const ByteSink& sink_;
    std::string text_;
    std::size_t column_ = 0;
    /// The end of the run that is being collected.
    Point at_;
    Index length_ = 0;
    int state_ = 0;
};

std::string header(Size size, int dimensions, const std::string& rule) {
    return dimensions == 3 ? fmt::format("x={} y={} z={} rule={}\n", size.width, size.height, size.depth, rule)
                           : fmt::format("x = {}, y = {}, rule = {}\n", size.width, size.height, rule);
}

std::string rule_with_grid(const World& world, int channel) {
    const std::string rule = to_string(world.rules[channel]);
    return world.dimensions() == 3 ? rule : rule + grid_suffix(world.size, world.edges);
}

std::string comment_line(const Engine& engine, int channel) {
    return fmt::format("#C The {} channel at generation {}, from chromalife.\n", channel_names[channel],
                       engine.generation());
}

void write_trimmed_rle(Engine& engine, int channel, const ByteSink& sink) {
    constexpr std::int64_t most_cells = std::int64_t{1} << 30;
    const CellTree tree = engine.read_tree(channel);
    if (engine.population()[channel] > most_cells || engine.bounds().size.longest_side() > longest_run) {
        throw InputError(fmt::format(
            "the pattern is {} with {} cells, and RLE is for up to 2^34 a side and 2^30 cells; write it as .mc",
            to_string(engine.bounds().size, 2), engine.population()[channel]));
    }
    Box box;
    for_each_run(tree, [&](const Run& run) { box = box_around(box, {run.first, {run.length, 1}}); });
    sink(position_line(engine.world(), box.origin));
    sink(comment_line(engine, channel));
    sink(header(box.size, 2, rule_with_grid(engine.world(), channel)));
    RleEncoder encoder(engine.world().rules[channel].states, sink);
    for_each_run(tree, [&](const Run& run) {
        encoder.add({{run.first.x - box.origin.x, run.first.y - box.origin.y}, run.length, run.state});
    });
    encoder.finish();
}

void write_bounded_rle(Engine& engine, int channel, const ByteSink& sink) {
    const World& world = engine.world();
    sink(position_line(world, {}));
    sink(comment_line(engine, channel));
    sink(header(world.size, world.dimensions(), rule_with_grid(world, channel)));
    RleEncoder encoder(world.rules[channel].states, sink);
    for_each_run(engine, channel, whole(world.size), [&](const Run& run) { encoder.add(run); });
    encoder.finish();
}

bool is_wrapping_cube(const World& world) {
    return world.size.width == world.size.height && world.size.width == world.size.depth && world.edges == Edges::wrap;
}

} // namespace

void for_each_run(std::span<const std::uint8_t> states, const Box& box, const RunSink& sink) {
    for_each_row(box, [&](Point first) {
        const auto row = states.subspan(box.offset_of(first), box.size.width);
        for (auto start = row.begin(); start != row.end();) {
            const auto end = std::find_if(start, row.end(), [state = *start](int other) { return other != state; });
            if (*start != 0) {
                sink({{first.x + (start - row.begin()), first.y, first.z}, end - start, *start});
            }
            start = end;
        }
    });
}

void for_each_run(Engine& engine, int channel, const Box& box, const RunSink& sink) {
    std::vector<std::uint8_t> states;
    for (const Box& chunk : chunks(box)) {
        states.resize(chunk.size.cells());
        engine.read_cells(channel, chunk, states);
        for_each_run(states, {{0, chunk.origin.y - box.origin.y, chunk.origin.z - box.origin.z}, chunk.size}, sink);
    }
}

std::string position_line(const World& world, Point corner) {
    const Size size = world.size;
    if (world.dimensions() == 2) {
        return fmt::format("#CXRLE Pos={},{}\n", corner.x - middle_of(world).x, corner.y - middle_of(world).y);
    }
    const std::string grid = fmt::format(" grid={} edges={}", to_string(size, 3), to_string(world.edges));
    return fmt::format("3D version=1 size={} pos={},{},{}{}\n", size.longest_side(), corner.x, corner.y, corner.z,
                       is_wrapping_cube(world) ? "" : grid);
}

void write_rle(Engine& engine, int channel, const ByteSink& sink) {
    const World& world = engine.world();
    if (world.is_unbounded()) {
        write_trimmed_rle(engine, channel, sink);
    } else {
        write_bounded_rle(engine, channel, sink);
    }
    sink(embedded_rule(with_parameters_written(world, channel)));
}

std::string to_rle(const Pattern& pattern, const Rule& rule) {
    std::string text = header(pattern.size, rule.dimensions(), to_string(rule));
    const ByteSink append = [&](std::string_view bytes) { text += bytes; };
    RleEncoder encoder(rule.states, append);
    pattern.for_each_run([&](const Run& run) { encoder.add(run); });
    encoder.finish();
    return text;
}

void write_plaintext(Engine& engine, int channel, const ByteSink& sink) {
    const World& world = engine.world();
    sink(fmt::format("!Name: the {} channel at generation {}, from chromalife\n!Rule: {}\n", channel_names[channel],
                     engine.generation(), rule_with_grid(world, channel)));
    sink(embedded_rule(with_parameters_written(world, channel), "!"));
    std::vector<std::uint8_t> states;
    const Box box = box_to_stream(engine);
    if (box.empty()) { // Comments alone are no pattern.
        sink(".\n");
    }
    std::string line(box.size.width + 1, '\n');
    for (const Box& chunk : chunks(box)) {
        states.resize(chunk.size.cells());
        engine.read_cells(channel, chunk, states);
        for (auto row = states.begin(); row != states.end(); row += box.size.width) {
            std::transform(row, row + box.size.width, line.begin(), [](int state) { return state == 1 ? 'O' : '.'; });
            sink(line);
        }
    }
}

void write_macrocell(Engine& engine, int channel, const ByteSink& sink) {
    const World& world = engine.world();
    CellTree tree = engine.read_tree(channel);
    if (const Point middle = middle_of(world); middle != Point{}) {
        CellTreeBuilder builder;
        for_each_leaf(tree, [&](Point corner, const CellTree::Leaf& leaf) {
            builder.add({{corner.x - middle.x, corner.y - middle.y}, {8, 8}}, leaf);
        });
        tree = builder.finish();
    }
    write_macrocell(tree, world.rules[channel], engine.generation(), sink, grid_suffix(world.size, world.edges));
    sink(embedded_rule(with_parameters_written(world, channel), "#C "));
}

std::string to_macrocell(const CellTree& tree, const Rule& rule) {
    std::string text;
    write_macrocell(tree, rule, 0, [&](std::string_view bytes) { text += bytes; });
    return text;
}

std::string golly_caveat(const World& world, int channel) {
    const Rule& rule = world.rules[channel];
    const Size size = world.size;
    if (rule.is_program()) {
        return "Golly has no rule programs, so it cannot open this";
    }
    if (rule.has_levels() || rule.family() == RuleFamily::mnca) {
        return "Golly has neither Lenia nor MNCA, so it cannot open this";
    }
    if (rule.births_from_nothing()) {
        return "Golly shows a substitute for a B0 rule, or refuses it, so it will not evolve the same there";
    }
    if (world.dimensions() == 2) {
        const bool too_small =
            !world.is_unbounded() && rule.radius() > 1 && std::min(size.width, size.height) < 2 * rule.radius();
        return too_small ? "Golly enlarges a grid to twice the rule's radius, so it will not evolve the same there"
                         : "";
    }
    if (rule.states > 2) {
        return "Golly's 3D script has no dying states, so it cannot open this";
    }
    if (size.longest_side() > 100 || size.longest_side() < 3) {
        return "Golly's 3D script runs grids from 3 to 100 cells a side, so it cannot open this";
    }
    return is_wrapping_cube(world) ? "" : "Golly's 3D grid is a cube that wraps, so it will not evolve the same there";
}

} // namespace chromalife::io
