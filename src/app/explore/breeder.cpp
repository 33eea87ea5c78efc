#include "app/explore/breeder.hpp"

#include "core/base/stopwatch.hpp"
#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"
#include "system/platform/interrupts.hpp"

#include <cmath>

namespace chromalife::explore {
namespace {

constexpr int most_trials = 3000;
constexpr std::size_t most_ancestors = 100;
/// By then most soups have shown what they can do.
constexpr std::int64_t preview_lifetime = 600;

/// Sixteen by nine, with room for a few creatures.
Size preview_size(const World& world) {
    const Index unit = std::clamp<Index>(2 * Index{world.radius()}, 5, world.has_levels() ? 12 : 24);
    return {16 * unit, 9 * unit};
}

/// Under a crowded rule, trails that faded as slowly as the habitat's would wash the picture out.
float fade_for(const discovery::Candidate& found, const World& habitat) {
    const double balance = habitat.v1 * found.trial.cover / (1 - found.trial.cover);
    const double enough = habitat.has_levels() ? 0 : std::min(1.0, std::round(200 * balance) / 100);
    return std::max(habitat.v0, static_cast<float>(enough));
}

} // namespace

Settings Breeder::soup_settings_for(const discovery::Rules& rules) const {
    Settings settings = simulator_.settings();
    World& world = settings.world;
    const bool is_alike = world.rules[0].family() == rules[0].family() && !world.is_unbounded();
    if (!is_alike) {
        world.size = rules[0].has_levels() ? Size{480, 270} : World{}.size;
        world.edges = Edges::wrap;
        world.scale = 1;
        world.stencils = {};
        settings.view = {
            .palette = settings.view.palette, .finish = settings.view.finish, .speed = settings.view.speed};
        settings.view.finish.highlight = 0;
    }
    // Use the kind of soup that the search tried the rules on.
    if (!is_alike || world.soup.density == 0 || (world.soup.kind == Soup::Kind::center && !world.has_programs())) {
        world.soup = {.kind = rules[0].radius() > 1 ? Soup::Kind::patchy : Soup::Kind::uniform};
    }
    world.rules = rules;
    world.parameters.clear();
    world.v0 = world.v0 == fades_.second ? fades_.first : world.v0;
    settings.view.palette =
        settings.view.palette.shows_states && !world.has_programs() ? Palette{} : settings.view.palette;
    return settings;
}

void Breeder::vary() {
    discovery::Rules rules;
    for (int channel = 0; channel < channel_count; ++channel) {
        rules[channel] = before_scaling(with_parameters_written(simulator_.world(), channel));
    }
    start_search(soup_settings_for(rules), discovery::Search::Scope::variations);
}

void Breeder::invent(discovery::Breed breed) {
    Dice dice(static_cast<unsigned>(draw_seed()));
    start_search(soup_settings_for(discovery::random_rules(breed, dice)), discovery::Search::Scope::whole_breed);
}

void Breeder::start_search(const Settings& habitat, discovery::Search::Scope scope) {
    World world = habitat.world;
    world.seed = draw_seed();
    search_on(discovery::Search(world, scope));
    habitat_ = {world, habitat.view};
    litter_.clear();
}

void Breeder::search_on(discovery::Search search) {
    // In short stretches, since whatever replaces the search has to wait for one.
    found_ = std::async(std::launch::async, [progress = Progress{std::move(search), {}}]() mutable {
        platform::leave_signals_to_other_threads();
        for (const Stopwatch stopwatch; !progress.candidate && stopwatch.seconds() < 0.1;) {
            progress.candidate = progress.search.try_next();
        }
        return std::move(progress);
    });
}

void Breeder::add(const discovery::Candidate& found) {
    World world{.rules = found.rules,
                .v1 = habitat_.world.v1,
                .v0 = fade_for(found, habitat_.world),
                .seed = habitat_.world.seed,
                .soup = habitat_.world.soup};
    world.size = preview_size(world);
    litter_.push_back(
        {found,
         simulator_.beside({world, {.palette = habitat_.view.palette}}, {.kind = EngineKind::cpu, .threads = 1}),
         {},
         {}});
}

void Breeder::take_in_found() {
    if (!found_.valid() || found_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    Progress progress = found_.get();
    if (progress.candidate && std::ranges::count(litter_, progress.candidate->rules,
                                                 [](const Candidate& one) { return one.found.rules; }) == 0) {
        add(*progress.candidate);
    }
    if (litter_.size() < litter_size && progress.search.trials() < most_trials) {
        search_on(std::move(progress.search));
    }
}

bool Breeder::update(double seconds) {
    const bool was_searching = is_searching();
    take_in_found();
    bool has_changed = was_searching != is_searching();
    for (auto& [found, preview, pacer, picture] : litter_) {
        const std::int64_t due = pacer.due(seconds, 30, 0);
        if (due == 0 && !picture.pixels.empty()) {
            continue;
        }
        if (preview.generation() > preview_lifetime) {
            preview.new_soup();
        }
        preview.advance(std::max<std::int64_t>(due, 1));
        picture = {preview.world().size, {}};
        preview.take_picture(preview.view(), [pixels = &picture.pixels](std::span<const Rgb> row) {
            pixels->insert(pixels->end(), row.begin(), row.end());
        });
        has_changed = true;
    }
    return has_changed;
}

void Breeder::pick(std::size_t index) {
    Ancestor ancestor{simulator_.settings(), habitat_, {}};
    std::ranges::transform(litter_, std::back_inserter(ancestor.litter), &Candidate::found);
    Settings next = soup_settings_for(litter_.at(index).found.rules);
    const std::pair fades{next.world.v0, fade_for(litter_[index].found, next.world)};
    next.world.v0 = fades.second;
    next.world.soup = habitat_.world.soup;
    simulator_.start_soup(next);
    fades_ = fades;
    session_.autosave.note_new_settings();
    lineage_.push_back(std::move(ancestor));
    if (lineage_.size() > most_ancestors) {
        lineage_.pop_front();
    }
    vary();
}

void Breeder::go_back() {
    simulator_.start_soup(lineage_.back().settings);
    found_ = {};
    habitat_ = lineage_.back().habitat;
    litter_.clear();
    std::ranges::for_each(lineage_.back().litter, [this](const discovery::Candidate& found) { add(found); });
    lineage_.pop_back();
}

} // namespace chromalife::explore
