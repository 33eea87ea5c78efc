#pragma once

#include "app/editor/messages.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::editor {

/// Gives the running world a program's new text in every channel that runs the one of that name, and keeps the cells.
void replace_program(Simulator& simulator, std::string_view name, const std::string& text);

/// Reloads the files of the rule programs that are running when an editor saves them.
class ProgramFiles {
public:
    ProgramFiles(Simulator& simulator, Messages& messages);
    ProgramFiles(const ProgramFiles&) = delete;
    ProgramFiles& operator=(const ProgramFiles&) = delete;

    /// Passes over a file that holds no program that is running.
    void watch(const std::filesystem::path& file);
    /// Looks at them. True if it has reloaded one or found a mistake.
    bool update();
    /// What is wrong with the last that was saved, whose earlier text runs on.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    /// Editors that replace a file change its time, and some file systems keep that only to the second.
    using Version = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct Watched {
        std::filesystem::path file;
        std::string name;
        Version loaded;
        Version last_seen;
    };

    [[nodiscard]] static Version version_of(const std::filesystem::path& file);
    [[nodiscard]] bool is_running(std::string_view name) const;
    void watch_sources();

    Simulator& simulator_;
    Messages& messages_;
    std::vector<Watched> watched_;
    std::string problem_;
    Subscription following_ = simulator_.on_change([this](const Change& change) {
        if (change.cause == Change::Cause::other_scene && change.is_action()) {
            watch_sources();
        }
    });
};

} // namespace chromalife::editor
