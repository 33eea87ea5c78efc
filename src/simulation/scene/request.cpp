#include "simulation/scene/request.hpp"

#include "core/base/text.hpp"
#include "core/base/typed.hpp"
#include "formats/patterns/apgcode.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

template <int channel>
void state_pattern(Request& request, const std::string& name) {
    request.start.patterns[channel] = {.file = name};
}

constexpr auto start_option_table = std::to_array<StartOption>({
    {"red", "FILE", "A pattern for the red channel", state_pattern<0>},
    {"green", "FILE", "A pattern for the green channel", state_pattern<1>},
    {"blue", "FILE", "A pattern for the blue channel", state_pattern<2>},
    {"image", "FILE", "Start from a PNG or JPEG picture",
     [](Request& request, const std::string& name) { request.start.image = name; }},
    {"mask", "FILE",
     "Cells live only where this picture or video is bright, or opaque. The window also takes camera, or - for piped "
     "frames",
     [](Request& request, const std::string& name) { request.stencils.mask.file = name; }},
    {"emit", "FILE", "A picture or video that keeps bringing cells to life; or camera or -, as for --mask",
     [](Request& request, const std::string& name) { request.stencils.emit.file = name; }},
    {"map", "FILE", "A picture or video whose brightness a rule program reads as 'map'; or camera or -, as for --mask",
     [](Request& request, const std::string& name) { request.stencils.map.file = name; }},
    {"invert", "", "Take the negative of --image, --mask, --emit and --map",
     [](Request& request, const std::string& text) {
         request.inverts = text.empty() || parse_choice(text, std::array<std::string_view, 2>{"true", "false"}) == 0;
     }},
    {"skip", "N", "Make N generations before the first frame",
     [](Request& request, const std::string& text) { request.skip = typed::count(text, 0, max_generation); }},
    {"hold", "SECONDS", "Keep the world still for this long at first",
     [](Request& request, const std::string& text) { request.hold = typed::number(text, 0, 1e6); }},
    {"creature", "NAME", "The name, code or number of a creature in a Lenia catalog",
     [](Request& request, const std::string& name) { request.creature = name; }},
    {"rule-path", "DIR", "A folder of .rule files",
     [](Request& request, const std::string& name) { request.tables.rule_path = name; }},
    {"preset", "NAME", "A built-in scene, or one that you have saved",
     [](Request& request, const std::string& name) { request.preset = name; }},
});

/// The host may change its working directory before a scene is saved, and "-" is not its standard input here.
void anchor(std::filesystem::path& file) {
    std::error_code error;
    if (const std::filesystem::path absolute = std::filesystem::absolute(file, error); !file.empty() && !error) {
        file = absolute;
    }
}

/// Whether no file has this name, and it is an apgcode or has what only the text of a pattern would.
bool is_pattern_itself(const std::filesystem::path& name) {
    const std::string text = name.string();
    std::error_code ignored; // It may be too long for a name.
    return io::stands_for_apgcode(name) ||
           ((text.find('\n') != std::string::npos || text.ends_with('!')) && !exists(symlink_status(name, ignored)));
}

} // namespace

bool SourceFile::is_at(const std::filesystem::path& target) const {
    std::error_code ignored;
    return is_regular_file(target, ignored) && equivalent(file(), target, ignored);
}

std::span<const StartOption> start_options() {
    return start_option_table;
}

Request request_of(std::span<const StatedSetting> options) {
    Request request;
    for (const StatedSetting& option : options) {
        if (const auto start = std::ranges::find(start_option_table, option.key, &StartOption::key);
            start != start_option_table.end()) {
            if (option.text.empty() && !start->placeholder.empty()) {
                throw InputError(fmt::format("{}: the name is empty", option.place));
            }
            reading_at(option.place, [&] { start->state(request, option.text); });
        } else if (std::ranges::count(setting_table(), option.key, &Setting::key) > 0) {
            request.settings.push_back(option);
        }
    }
    return request;
}

Request request_for(const std::filesystem::path& file, std::span<const StatedSetting> options) {
    Request request = request_of(options);
    const bool names_file = !is_pattern_itself(file);
    request.file = names_file ? file : std::filesystem::path();
    anchor(request.file);
    anchor(request.start.image);
    anchor(request.stencils.mask.file);
    anchor(request.stencils.emit.file);
    anchor(request.stencils.map.file);
    anchor(request.tables.rule_path);
    for (std::optional<io::PatternSource>& pattern : request.start.patterns) {
        if (pattern && !is_pattern_itself(pattern->file)) {
            anchor(pattern->file);
        } else if (pattern || !names_file) {
            pattern = io::PatternSource{.text = (pattern ? pattern->file : file).string()};
        }
    }
    return request;
}

} // namespace chromalife
