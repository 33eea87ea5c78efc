// Any input may be refused with an InputError. Anything else that goes wrong is a finding.

#include "app/remote/osc.hpp"
#include "core/rules/rule_file.hpp"
#include "formats/document.hpp"
#include "formats/patterns/pattern_readers.hpp"

#include <chromalife/error.hpp>

#include <zstd.h>

namespace chromalife::fuzz {

void require(bool claim) {
    if (!claim) {
        std::abort();
    }
}

void rule(const std::string& text) {
    const Rule parsed = parse_rule(text);
    require(parse_rule(to_string(parsed)) == parsed);
}

/// What is stored of a program must read back the same, also with other parameters.
void program_text(const std::string& text) {
    const RuleProgram read = read_program(text);
    require(is_program(read.text) && read_program(read.text) == read);
    Parameters lowest;
    for (const RuleProgram::Parameter& one : read.parameters) {
        lowest[one.name] = one.range.low;
    }
    require(read_program(read.text_with(lowest)).circuit.cost() == read.circuit.cost());
}

/// The first byte picks the setting.
void settings(const std::string& text) {
    SettingsBuilder builder;
    builder.set(setting_table()[static_cast<unsigned char>(text[0]) % setting_table().size()].key,
                text.substr(text.empty() ? 0 : 1));
    static_cast<void>(describe(builder.resolve()));
}

/// Placing a pattern relies on its runs coming in order and lying within its box.
void check(const io::Pattern& pattern) {
    if (pattern.population > 100'000 || pattern.size.height > 100'000) {
        return;
    }
    std::int64_t population = 0;
    Point last;
    pattern.for_each_run([&](const io::Run& run) {
        require(pattern.occupied.contains(run.first) && run.first.x + run.length <= pattern.occupied.end().x);
        require(std::tie(last.z, last.y, last.x) <= std::tie(run.first.z, run.first.y, run.first.x));
        require(run.state > 0 && run.state <= pattern.highest_state && run.state < max_states);
        last = {run.first.x + run.length, run.first.y, run.first.z};
        population += run.length;
    });
    require(population == pattern.population);
}

template <io::Pattern (*read)(const io::SharedText&, std::string_view)>
void pattern(const std::string& text) {
    const auto file = std::make_shared<const io::TextFile>("input", text);
    check(read(file, file->text()));
}

constexpr auto rle = pattern<io::read_rle>;
constexpr auto plaintext = pattern<io::read_plaintext>;
constexpr auto life_105 = pattern<io::read_life_105>;
constexpr auto life_106 = pattern<io::read_life_106>;
constexpr auto dblife = pattern<io::read_dblife>;
constexpr auto apgcode = pattern<io::read_apgcode>;
constexpr auto mcell = pattern<io::read_mcell>;
constexpr auto macrocell = pattern<io::read_macrocell>;

/// Markup, titles, and telling the formats of patterns apart.
void message(const std::string& text) {
    check(io::read_pattern("input", text));
}

/// Lenia's JSON.
void catalog(const std::string& text) {
    const io::Catalog read = io::read_catalog(io::TextFile("input", text));
    for (const io::Creature& creature : read.creatures) {
        for (const io::CreatureChannel& channel : io::channels_of(read, creature)) {
            require(channel.pattern.rule == creature.rule);
            check(channel.pattern);
        }
    }
}

/// Tables, trees, colors and names. What is stored of one must read back the same.
void table(const std::string& text) {
    const RuleTree tree = read_rule_file("@RULE Fuzzed\n" + text);
    require(std::ssize(tree.colors) == tree.states && tree.next_state([](Point) { return 1; }) < tree.states);
    require(read_rule_file(tree.source) == tree);
}

/// Telling formats apart, zips, gzip, encodings, scenes and images.
void document(const std::string& bytes) {
    const io::Document read = io::read_document(std::make_shared<io::Input>("input", bytes), {});
    if (const auto* const cells = std::get_if<io::Pattern>(&read)) {
        check(*cells);
    } else if (const auto* const image = std::get_if<io::Image>(&read);
               image != nullptr && image->size.cells() < 100'000) {
        require(std::ssize(image->decode()) == image->size.cells());
    } else if (const auto* const scene = std::get_if<io::SceneFile>(&read)) {
        static_cast<void>(world_at(*scene, max_generation));
    } else if (const auto* const saved = std::get_if<io::Checkpoint>(&read);
               saved != nullptr && saved->header.has_cells) {
        io::read_checkpoint_state(*saved->rest, saved->world(), nullptr);
    }
}

/// Packs the input as a checkpoint's two frames, split at the last '|', to get past their checksums.
void checkpoint(const std::string& bytes) {
    std::string file("\x89"
                     "CLIFE\r\n\1\0\0\0",
                     12);
    const std::size_t split = std::min(bytes.rfind('|'), bytes.size());
    for (const std::string& part :
         {std::string(9, '\0') + bytes.substr(0, split), bytes.substr(std::min(split + 1, bytes.size()))}) {
        std::string frame(ZSTD_compressBound(part.size()), '\0');
        file += frame.substr(0, ZSTD_compress(frame.data(), frame.size(), part.data(), part.size(), 1));
    }
    document(file);
}

/// A message with an address pattern may give many orders, but none comes from nowhere.
void osc(const std::string& packet) {
    remote::Mailbox mailbox;
    remote::read_osc_packet(packet, mailbox);
    const std::size_t orders = mailbox.collect().size();
    require(orders <= remote::Mailbox::most_orders && (orders == 0 || mailbox.tally().received > 0));
}

} // namespace chromalife::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chromalife::fuzz::PARSER(std::string(data, data + size));
    } catch (const chromalife::InputError&) {
        return 0;
    }
    return 0;
}
