#include "app/editor/program_files.hpp"

#include "formats/program_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::editor {

void replace_program(Simulator& simulator, std::string_view name, const std::string& text) {
    std::vector<StatedSetting> values;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const Rule& rule = simulator.world().rules[channel]; rule.is_program() && to_string(rule) == name) {
            values.push_back({std::string(rule_setting(channel).key), text, std::string(name)});
        }
    }
    simulator.set_all(std::move(values));
}

ProgramFiles::ProgramFiles(Simulator& simulator, Messages& messages) : simulator_(simulator), messages_(messages) {
    watch_sources();
}

ProgramFiles::Version ProgramFiles::version_of(const std::filesystem::path& file) {
    std::error_code ignored; // One that is missing has a version like any other.
    return {last_write_time(file, ignored), file_size(file, ignored)};
}

bool ProgramFiles::is_running(std::string_view name) const {
    return std::ranges::any_of(simulator_.world().rules,
                               [&](const Rule& rule) { return rule.is_program() && to_string(rule) == name; });
}

void ProgramFiles::watch_sources() {
    watched_.clear();
    problem_.clear();
    std::ranges::for_each(simulator_.sources(), [&](const SourceFile& source) { watch(source.path); });
}

void ProgramFiles::watch(const std::filesystem::path& file) try {
    const Version version = version_of(file);
    if (simulator_.world().has_programs() && version.second <= 4 * RuleProgram::max_bytes) {
        if (const std::string name = io::read_program_file(file).name; is_running(name)) {
            std::erase_if(watched_, [&](const Watched& other) { return other.name == name; });
            watched_.push_back({absolute(file), name, version, version});
        }
    }
} catch (const Error&) { // NOLINT(bugprone-empty-catch): it is a pattern or a picture
}

bool ProgramFiles::update() {
    bool has_news = false;
    for (Watched& one : watched_) {
        // An editor may empty or remove the file first, so it is read once it has stayed the same from one look to the
        // next.
        const Version now = version_of(one.file);
        if (std::exchange(one.last_seen, now) != now || now == one.loaded || !is_running(one.name) ||
            simulator_.is_returning()) {
            continue;
        }
        one.loaded = now;
        has_news = true;
        problem_ = messages_.attempt([&] {
            const RuleProgram program = io::read_program_file(one.file);
            const std::size_t notices = simulator_.notices().size();
            replace_program(simulator_, one.name, program.text);
            one.name = program.name;
            messages_.tell(fmt::format("reloaded {}{}", one.file.filename().string(),
                                       simulator_.notices().size() > notices
                                           ? fmt::format(": {}; Ctrl+Z brings them back", simulator_.notices().back())
                                           : ""));
        });
    }
    return has_news;
}

} // namespace chromalife::editor
