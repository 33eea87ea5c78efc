#include "app/show/scene_list.hpp"

#include "core/base/typed.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/scene/presets.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

/// A picture with a scene's name is that scene's thumbnail.
bool is_worth_playing(const fs::path& file) {
    constexpr std::array<std::string_view, 15> extensions{".toml", ".clife", ".png", ".jpg",   ".jpeg",
                                                          ".rle",  ".rle3",  ".mc",  ".cells", ".lif",
                                                          ".life", ".mcl",   ".gz",  ".json",  ".npy"};
    const std::string extension = io::extension_of(file);
    return std::ranges::count(extensions, extension) > 0 && !file.filename().string().starts_with('.') &&
           !(extension == ".png" && is_there(fs::path(file).replace_extension(".toml")));
}

} // namespace

SceneList::SceneList(std::span<const std::string> lists, double seconds_each, bool shuffles, const Request& flags)
    : seconds_each_(seconds_each), shuffles_(shuffles), flags_{.stencils = flags.stencils,
                                                               .inverts = flags.inverts && !flags.stencils.empty(),
                                                               .settings = flags.settings,
                                                               .skip = flags.skip,
                                                               .tables = flags.tables} {
    for (const std::string& list : lists) {
        for (const std::string_view text : is_there(list) ? std::vector<std::string_view>{list} : split(list, ',')) {
            add(text);
        }
    }
    for (const std::string& name : lists.empty() ? preset_names() : std::vector<std::string>{}) {
        items_.push_back({name, {}, seconds_each});
    }
    if (items_.empty()) {
        throw InputError("found no scene to play there");
    }
    if (shuffles) {
        std::ranges::shuffle(items_, random_);
    }
}

void SceneList::add(std::string_view text) {
    double seconds = seconds_each_;
    if (const std::size_t at = text.rfind('@'); at != std::string_view::npos && !is_there(text)) {
        seconds = reading_at(in_quotes(text), [&] { return typed::number(trimmed(text.substr(at + 1)), 0.01, 1e9); });
        text = trimmed(text.substr(0, at));
    }
    const auto push = [&](Item item) {
        if (items_.size() == most_scenes) {
            throw InputError(fmt::format("a playlist has at most {} scenes", most_scenes));
        }
        items_.push_back(std::move(item));
    };
    if (text == "-") {
        throw InputError("standard input can be read only once, so it cannot be in a playlist");
    }
    if (std::error_code ignored; !is_preset(text) && fs::is_directory(text, ignored)) {
        const Index first = std::ssize(items_);
        for (const fs::directory_entry& entry : fs::directory_iterator(text, ignored)) {
            if (entry.is_regular_file(ignored) && is_worth_playing(entry)) {
                push({{}, entry, seconds});
            }
        }
        std::ranges::sort(items_.begin() + first, items_.end(), {}, &Item::file);
    } else if (!text.empty()) {
        const bool is_file =
            !is_preset(text) && (is_there(text) || text.find_first_of("./\\") != std::string_view::npos);
        push({is_file ? "" : std::string(text), is_file ? text : "", seconds});
    }
}

void SceneList::seek(const std::string& preset) {
    const auto has_name = [&](const Item& item) { return lowercase(item.preset) == lowercase(preset); };
    if (preset.empty() || (current() != nullptr && has_name(*current()))) {
        return;
    }
    if (const auto found = std::ranges::find_if(items_, has_name); found != items_.end()) {
        place_ = found - items_.begin();
    }
}

const SceneList::Item& SceneList::move(bool is_forward) {
    const Index count = std::ssize(items_);
    if (is_forward && shuffles_ && place_ == count - 1 && count > 2) {
        // The last to have played may come anywhere but first.
        std::shuffle(items_.begin(), items_.end() - 1, random_);
        std::swap(items_.back(), items_[std::uniform_int_distribution<Index>(1, count - 1)(random_)]);
    }
    place_ = wrapped(is_forward ? place_ + 1 : std::max<Index>(place_, 0) - 1, count);
    return items_[place_];
}

Request SceneList::request_for(const Item& item, std::optional<std::uint64_t> seed) const {
    Request request = flags_;
    request.preset = item.preset;
    request.file = item.file;
    // A checkpoint or a picture is of one world, which another seed would not be.
    if (const std::string extension = io::extension_of(item.file);
        !seed && !states(request.settings, find_setting("seed")) && (item.file.empty() || extension == ".toml")) {
        seed = draw_seed();
    }
    if (seed) {
        request.settings.push_back({"seed", std::to_string(*seed), "the seed"});
    }
    return request;
}

ResolvedScene SceneList::resolve_first(const Notify& notify) {
    // A bad flag is no fault of any scene's.
    SettingsBuilder flags;
    for (StatedSetting value : flags_.settings) {
        reading_at(value.place, [&] {
            flags_.tables.find_table(value);
            flags.set(value.key, value.text, value.table);
        });
    }
    std::vector<std::string> problems;
    while (problems.size() < items_.size()) {
        const Item& item = move(true);
        try {
            ResolvedScene scene = open_current(resolve);
            std::ranges::for_each(problems, [&](const std::string& problem) { notify("skipped " + problem); });
            return scene;
        } catch (const InputError& error) {
            problems.push_back(fmt::format("{}: {}", item.name(), error.what()));
        }
    }
    throw InputError(fmt::format("--scenes: none can be played; the first is {}", problems.front()));
}

} // namespace chromalife::viewer
