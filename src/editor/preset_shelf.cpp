#include "editor/preset_shelf.hpp"

#include "io/patterns/pattern_writers.hpp"
#include "simulator/saving.hpp"

#include <fmt/format.h>

namespace chromalife::editor {
namespace {

constexpr std::array group_names{"Yours", "Life and its kin", "Wide neighborhoods", "Many neighborhoods",
                                 "Lenia", "Rule tables",      "Three dimensions"};

std::size_t group_of(const Preset& preset) {
    switch (io::world_of(preset.scene).rules[0].family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
        return 1;
    case RuleFamily::wide:
        return 2;
    case RuleFamily::mnca:
        return 3;
    case RuleFamily::lenia:
        return 4;
    case RuleFamily::tree:
        return 5;
    case RuleFamily::volume:
        return 6;
    }
    unknown_family();
}

bool is_part_of_look(const SettingValue& value) {
    constexpr std::array<std::string_view, 7> others{"frame",  "zoom",    "zoom-frame", "center",
                                                     "camera", "look-at", "seed"};
    return std::ranges::count(others, value.setting->key) == 0;
}

/// Nothing if they are none, too many for a scene, or would be enlarged again.
std::optional<io::Start> cells_as_start(Engine& engine) {
    constexpr std::int64_t most_cells = 20'000;
    const Population population = engine.population();
    if (population == Population{} || std::ranges::max(population) > most_cells || engine.world().scale > 1) {
        return std::nullopt;
    }
    io::Start start;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (population[channel] > 0) {
            std::string& text = start.patterns[channel].emplace().text;
            io::write_rle(engine, channel, [&](std::string_view bytes) { text += bytes; });
        }
    }
    return start;
}

} // namespace

const std::vector<PresetShelf::Entry>& PresetShelf::entries() {
    if (entries_.empty()) {
        std::array<std::vector<Preset>, group_names.size()> groups{
            users_presets([&](const std::string& notice) { session_.messages().tell(notice); })};
        for (Preset& preset : presets()) {
            const std::size_t group = group_of(preset);
            groups[group].push_back(std::move(preset));
        }
        for (std::size_t group = 0; group < groups.size(); ++group) {
            for (Preset& preset : groups[group]) {
                entries_.push_back({std::move(preset), group_names[group]});
            }
        }
        ++revision_;
    }
    return entries_;
}

void PresetShelf::open_neighbor(bool is_next) {
    const std::vector<Entry>& all = entries();
    const std::string present = simulator_.preset().empty() ? "article" : simulator_.preset();
    const Index at =
        std::ranges::find(all, present, [](const Entry& entry) { return entry.preset.name; }) - all.begin();
    for (Index steps = 1; steps <= std::ssize(all); ++steps) {
        const Preset& preset = all[wrapped(at + (is_next ? steps : -steps), std::ssize(all))].preset;
        if (session_.messages().attempt([&] { simulator_.open({.preset = preset.name}); }).empty()) {
            return;
        }
    }
}

bool PresetShelf::is_changed() {
    auto& [name, settings] = stored_;
    if (name != simulator_.preset()) {
        name = simulator_.preset();
        settings.reset();
        if (!name.empty()) {
            session_.messages().attempt([&] { stored_.second = resolve({.preset = stored_.first}).settings; });
        }
    }
    return settings && std::ranges::any_of(differences(*settings, simulator_.settings()), is_part_of_look);
}

void PresetShelf::save(std::string_view name, Frame frame) {
    const std::filesystem::path file = file_for_preset(trimmed(name));
    std::error_code ignored; // Writing says what is wrong.
    std::filesystem::create_directories(file.parent_path(), ignored);

    const bool is_edited = !simulator_.scene().start;
    const std::optional<io::Start> cells = is_edited ? cells_as_start(simulator_.engine()) : std::nullopt;
    Scene scene{
        simulator_.settings(), cells.value_or(simulator_.origin().request.start), {.first = simulator_.world()}};
    View& view = scene.settings.view;
    view.frame.reset();
    View pictured = for_any_frame(view, frame);
    view = view.zoom ? pictured : view;
    save_scene(scene, file);
    pictured.frame = picture_size;
    pictured.fit = Fit::cover;
    save_picture(simulator_, pictured, picture_file(file), Patience::for_view);

    simulator_.set_preset(file.stem().string());
    session_.note_settings(true);
    entries_.clear();
    stored_ = {};
    session_.messages().tell(fmt::format("saved {}{}", file.string(),
                                         is_edited && !cells ? ", without these cells; a .clife would hold them" : ""));
}

} // namespace chromalife::editor
