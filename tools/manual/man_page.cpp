#include "manual/manual.hpp"

#include "app/editor/shortcuts.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>

#include <set>

namespace chromalife::manual {

namespace {

/// Keeps hyphens and quotes as they are typed, and a line from passing for a request.
std::string roff(std::string_view text) {
    const std::string escaped = replaced(replaced(replaced(std::string(text), "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
    return escaped.starts_with('.') ? "\\&" + escaped : escaped;
}

std::string entry(std::string_view term, std::string_view argument, std::string_view help) {
    return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(term),
                       argument.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(argument)), roff(help));
}

std::string synopsis(Commands commands) {
    std::string text = ".SH SYNOPSIS\n.nf\n";
    for (const cli::CommandInfo& command : commands) {
        text +=
            fmt::format("\\fB{}\\fR{}{}\n", command.invocation(), command.file_help.empty() ? "" : " [\\fIFILE\\fR]",
                        command.flags.empty() ? "" : " [\\fIOPTION\\fR...]");
    }
    return text + ".fi\n";
}

std::string description(Commands commands) {
    std::string text = R"(.SH DESCRIPTION
Three independent grids of Life, red, green and blue, evolve on the GPU or the CPU.
Each cell keeps a trail that rises while it lives and fades while it does not.
Rules are written as in Golly, and may be wide or three-dimensional.
)";
    for (const cli::CommandInfo& command : commands) {
        text += entry(command.invocation(), "", command.help);
    }
    return text + ".TP\n.I FILE\n" + roff(commands.front().file_help) + ".\nOptions override what it says.\n";
}

/// Commands share whole groups, and each is listed once.
std::string options(Commands commands) {
    std::string text = ".SH OPTIONS\nA default stands in parentheses.\n"
                       "Each command takes \\fB\\-\\-help\\fR, which lists the options that apply to it, and "
                       "\\fB\\-\\-version\\fR.\n";
    std::set<std::string_view> listed;
    for (const cli::CommandInfo& command : commands) {
        std::string_view group;
        for (const cli::FlagInfo& flag : command.flags) {
            if (listed.insert(flag.group).second) {
                group = flag.group;
                text += fmt::format(".SS {}\n", group);
            }
            text += flag.group == group ? entry(replaced(flag.names, ",", ", "), flag.placeholder, flag.help) : "";
        }
    }
    return text;
}

std::string keys() {
    std::string text = ".SH KEYS\n";
    for (std::optional<editor::Topic> last; const auto& [topic, input, action] : editor::input_help()) {
        if (topic != last) {
            text += fmt::format(".SS {}\n", editor::topic_names.at(static_cast<std::size_t>(topic)));
            last = topic;
        }
        text += entry(input, "", action);
    }
    return text;
}

std::string examples(Commands commands) {
    std::string text = ".SH EXAMPLES\n.nf\n";
    for (const cli::CommandInfo& command : commands) {
        for (const std::string_view line : split(trimmed(command.examples), '\n')) {
            text += roff(line) + '\n';
        }
    }
    return text + ".fi\n";
}

} // namespace

std::string man_page(Commands commands) {
    return ".TH CHROMALIFE 1 \"\" \"chromalife " CHROMALIFE_VERSION "\"\n"
           ".SH NAME\nchromalife \\- Conway's Life in color, on the GPU\n" +
           synopsis(commands) + description(commands) + options(commands) + keys() +
           R"(.SH EXIT STATUS
0 when done, 2 for bad usage or input, 1 for any other failure, and 128 plus the signal when interrupted.
)" + examples(commands) +
           R"(.SH SEE ALSO
.BR ffmpeg (1),
.BR golly (6)
.PP
The manual, with the rule notations and the file formats, is installed in \fIshare/doc/chromalife\fR.
)";
}

} // namespace chromalife::manual
