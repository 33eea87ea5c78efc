#include "core/base/text.hpp"
#include "core/settings/setting_table.hpp"
#include "manual/manual.hpp"

#include <fmt/format.h>

#include <set>

namespace chromalife::manual {
namespace {

/// What a change of the setting does to a world that is running. Empty for a flag that is no setting.
std::string_view effect_on_running_world(const cli::FlagInfo& flag) {
    const auto setting = std::ranges::find(setting_table(), flag.long_name().substr(2), &Setting::key);
    if (setting == setting_table().end()) {
        return "";
    }
    return setting->effect == Effect::restart ? "restarts" : "continues";
}

std::string table_of(const cli::CommandInfo& command, std::string_view group) {
    const bool has_effects = group == "World";
    std::string text = has_effects ? "| Flag | Meaning | If it is changed, the world |\n|---|---|---|\n"
                                   : "| Flag | Meaning |\n|---|---|\n";
    for (const cli::FlagInfo& flag : command.flags) {
        if (flag.group == group) {
            const std::string usage(trimmed(fmt::format("{} {}", replaced(flag.names, ",", ", "), flag.placeholder)));
            text += fmt::format("| `{}` | {} |", replaced(usage, "|", "\\|"), flag.help);
            text += has_effects ? fmt::format(" {} |\n", effect_on_running_world(flag)) : "\n";
        }
    }
    return text;
}

} // namespace

std::string flags_page(Commands commands) {
    std::string text = R"(# Flags

The build writes this page from the program's own tables. Defaults are in parentheses, and [Commands](commands.md#typing-values) says how to type values.

The window and `run` take all flags of the world, the view and the engine. A *setting* is a flag of the view, or one of the world that has an entry in the last column.
Without its dashes, its name is also [a scene's key](files.md#scenes), an option of [the libraries](library.md#options), its control in the panel and [its OSC address](performing.md#osc).
)";
    std::set<std::string_view> done;
    const auto add = [&](const cli::CommandInfo& command, std::string_view group, std::string_view heading) {
        if (done.insert(group).second) {
            text += fmt::format("\n## {}\n\n{}", heading, table_of(command, group));
        }
    };
    for (const std::string_view group : {"World", "View", "Engine"}) {
        add(commands.front(), group, group);
    }
    for (const cli::CommandInfo& command : commands) {
        for (const cli::FlagInfo& flag : command.flags) {
            add(command, flag.group, fmt::format("{}: `{}`", flag.group, command.invocation()));
        }
    }
    return text;
}

} // namespace chromalife::manual
