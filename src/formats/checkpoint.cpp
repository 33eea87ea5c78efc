#include "formats/checkpoint.hpp"

#include "core/world/levels.hpp"
#include "engine/proof.hpp"
#include "engine/unbounded.hpp"
#include "formats/scene_file.hpp"
#include "formats/sparse_state.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

/// As in PNG, the odd bytes catch a transfer that changed line ends.
constexpr std::string_view magic = "\x89"
                                   "CLIFE\r\n";
constexpr std::uint32_t format_version = 3;

enum class Contents : std::uint8_t { cells, cells_and_start, start };

void write_header(std::int64_t generation, Contents contents, const std::string& scene, const ByteSink& sink) {
    sink(magic);
    sink(bytes_of(std::span(&format_version, 1)));
    Packer packer(sink);
    packer.write_one(generation);
    packer.write_one(contents);
    packer.write(scene, true);
}

void expect_end_of_file(Input& input) {
    if (!input.peek(1).empty()) {
        refuse_checkpoint(input, "damaged (something follows its end)");
    }
}

using PieceSink = std::function<void(std::size_t bytes)>;

void read_channel_cells(Unpacker& frame, const World& stored, int channel, Engine* engine, const PieceSink& count) {
    std::vector<std::uint8_t> states;
    for (const Box& box : chunks(whole(stored.size))) {
        states.resize(box.size.cells());
        frame.read(std::span(states));
        count(states.size());
        const int highest = std::ranges::max(states);
        if (highest >= stored.rules[channel].states) {
            frame.refuse_as_damaged("a cell has a state that its rule lacks");
        }
        if (engine == nullptr) {
            continue;
        }
        if (stored.has_levels() == engine->world().has_levels() && !stored.rules[channel].has_marks()) {
            check_states(engine->world().rules[channel], highest, frame.input().name());
        }
        convert_states(states, stored, engine->world(), channel);
        stored.has_trails() ? engine->write_cells(channel, box, states) : engine->place_cells(channel, box, states);
    }
}

void read_channel_trails(Unpacker& frame, const World& stored, int channel, Engine* engine, const PieceSink& count) {
    std::vector<float> trails;
    for (const Box& box : chunks(whole(stored.size))) {
        trails.resize(box.size.cells());
        frame.read_trails(trails, engine);
        count(std::span(trails).size_bytes());
        if (engine != nullptr && engine->world().has_trails()) {
            engine->write_trails(channel, box, trails);
        }
    }
}

void read_dense_state(Unpacker& frame, const World& stored, Engine* engine, const ProgressSink& progress) {
    const auto total = static_cast<double>(channel_count * stored.size.cells() * (stored.has_trails() ? 5 : 1));
    double done = 0;
    const PieceSink count = [&](std::size_t bytes) {
        done += static_cast<double>(bytes);
        if (progress) {
            progress(done / total);
        }
    };
    if (Unbounded* const unbounded = engine != nullptr ? engine->unbounded() : nullptr) { // All around it is empty.
        unbounded->go_to({engine->generation(), {}});
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        read_channel_cells(frame, stored, channel, engine, count);
    }
    for (int channel = 0; channel < channel_count && stored.has_trails(); ++channel) {
        read_channel_trails(frame, stored, channel, engine, count);
    }
}

} // namespace

bool is_checkpoint(std::string_view first_bytes) {
    return first_bytes.starts_with(magic.substr(0, 4));
}

TrailGaps write_checkpoint(Engine& engine, const std::string& scene, bool replayable, const ByteSink& sink,
                           std::int64_t earlier_guesses) {
    write_header(engine.generation(), replayable ? Contents::cells_and_start : Contents::cells, scene, sink);
    Packer packer(sink);
    bool has_trails_everywhere = true;
    if (engine.unbounded() != nullptr) {
        has_trails_everywhere = write_sparse_state(engine, packer);
    } else {
        const ByteSink pack = [&](std::string_view bytes) { packer.write(bytes); };
        stream_cells(engine, pack);
        stream_trails(engine, pack);
    }
    const std::int64_t guesses =
        engine.world().has_trails() ? std::max(earlier_guesses, engine.inexact_trails_now()) : 0;
    if (guesses > 0) {
        packer.write_one(guesses);
    }
    packer.write("", true);
    return {guesses, !has_trails_everywhere || (engine.proof() != nullptr && engine.proof()->has_left_out)};
}

void write_journal(std::int64_t generation, const std::string& scene, const ByteSink& sink) {
    write_header(generation, Contents::start, scene, sink);
}

CheckpointHeader read_checkpoint_header(Input& input) {
    std::uint32_t version = 0;
    const std::string_view start = input.peek(magic.size() + sizeof(version));
    if (start.size() < magic.size() + sizeof(version)) {
        refuse_checkpoint(input, "cut short");
    }
    start.copy(reinterpret_cast<char*>(&version), sizeof(version), magic.size());
    if (!start.starts_with(magic) || version == 0) {
        refuse_checkpoint(input, "damaged (its first bytes are wrong)");
    }
    if (version > format_version) {
        refuse_checkpoint(input,
                          fmt::format("of version {}, newer than the version {} that this chromalife reads; update it",
                                      version, format_version));
    }
    input.skip(start.size());

    Unpacker frame(input);
    CheckpointHeader header;
    Contents contents{};
    frame.read(std::span(&header.generation, 1));
    frame.read(std::span(&contents, 1));
    for (std::string block(1 << 16, '\0'); !block.empty() && header.scene.size() < max_scene_bytes;) {
        block.resize(frame.read_up_to(std::as_writable_bytes(std::span(block))));
        header.scene += block;
    }
    frame.expect_end();
    if (header.generation < 0 || header.generation > max_generation || contents > Contents::start) {
        refuse_checkpoint(input, "damaged (its header is out of range)");
    }
    header.replayable = contents != Contents::cells;
    header.has_cells = contents != Contents::start;
    if (!header.has_cells) {
        expect_end_of_file(input);
    }
    return header;
}

TrailGaps read_checkpoint_state(Input& input, const World& stored, Engine* engine, const ProgressSink& progress) {
    Unpacker frame(input);
    bool has_trails_everywhere = true;
    if (stored.is_unbounded()) {
        has_trails_everywhere = read_sparse_state(frame, stored, engine);
    } else {
        read_dense_state(frame, stored, engine, progress);
    }
    std::int64_t guesses = 0;
    const std::size_t more = frame.read_up_to(std::as_writable_bytes(std::span(&guesses, 1)));
    if (more != 0 && (more != sizeof(guesses) || guesses <= 0 || guesses > max_coordinate)) {
        frame.refuse_as_damaged("it holds more than it should");
    }
    frame.expect_end();
    expect_end_of_file(input);
    const bool has_guessed = engine != nullptr && engine->kept_trails() == KeepTrails::all;
    return {guesses + (has_guessed ? frame.unknown_trails() : 0), !has_trails_everywhere || frame.unknown_trails() > 0};
}

void restore_checkpoint(std::string bytes, const World& stored, Engine& engine) {
    Input input("the earlier world", std::move(bytes));
    engine.set_generation(read_checkpoint_header(input).generation);
    read_checkpoint_state(input, stored, &engine);
}

} // namespace chromalife::io
