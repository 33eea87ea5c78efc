#include "app/editor/preset_shelf.hpp"

#include "formats/recent_work.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

namespace chromalife::editor {
namespace {

constexpr std::array group_names{"Yours", "Featured", "Life and its kin", "Wide neighborhoods", "Many neighborhoods",
                                 "Lenia", "Programs", "Rule tables",      "Three dimensions"};

std::size_t group_of(const Preset& preset) {
    if (std::ranges::count(featured_presets, preset.name) > 0) {
        return 1;
    }
    switch (io::world_of(preset.scene).rules[0].family()) {
    case RuleFamily::life_like:
    case RuleFamily::non_totalistic:
        return 2;
    case RuleFamily::wide:
        return 3;
    case RuleFamily::mnca:
        return 4;
    case RuleFamily::lenia:
        return 5;
    case RuleFamily::program:
        return 6;
    case RuleFamily::tree:
        return 7;
    case RuleFamily::volume:
        return 8;
    }
    unknown_family();
}

bool is_part_of_look(const SettingValue& value) {
    constexpr std::array<std::string_view, 7> others{"frame",  "zoom",    "zoom-frame", "center",
                                                     "camera", "look-at", "seed"};
    return std::ranges::count(others, value.setting->key) == 0;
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
            session_.messages().attempt([&] {
                const ResolvedScene scene = resolve({.preset = stored_.first});
                stored_.second = scene.settings;
                for (const Keyframe& keyframe : scene.timeline.upcoming) { // A painted preset opens with some applied.
                    stored_.second =
                        keyframe.generation <= scene.replay_end ? after(*stored_.second, keyframe) : stored_.second;
                }
            });
        }
    }
    return settings && std::ranges::any_of(differences(*settings, simulator_.settings()), is_part_of_look);
}

bool PresetShelf::save(std::string_view name, Frame frame, bool may_replace) {
    session_.check_can_be_saved();
    const std::filesystem::path file = file_for_preset(trimmed(name));
    std::error_code ignored; // If this fails, the write reports it.
    if (!may_replace && (exists(file, ignored) || exists(io::picture_beside(file), ignored))) {
        return false;
    }
    std::filesystem::create_directories(file.parent_path(), ignored);

    Scene scene = as_preset(simulator_);
    View& view = scene.settings.view;
    view.frame.reset();
    View pictured = for_any_frame(view, frame);
    view = view.zoom ? pictured : view;
    const bool has_cells = save_scene(scene, file) && simulator_.scene().start;
    pictured.frame = Autosave::picture_size;
    pictured.fit = Fit::cover;
    if (simulator_.influence() != Influence::camera) { // Nobody has asked for a photograph.
        save_picture(simulator_, pictured, io::picture_beside(file), TrailWait::if_storable);
    }

    simulator_.set_preset(file.stem().string());
    session_.autosave.note_saved(has_cells);
    entries_.clear();
    stored_ = decltype(stored_)();
    session_.messages().tell(
        fmt::format("saved {}{}", file.string(), has_cells ? "" : ", without these cells; a .clife would hold them"));
    return true;
}

} // namespace chromalife::editor
