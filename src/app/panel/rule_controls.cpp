#include "app/explore/rule_edits.hpp"
#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"

#include <fmt/format.h>

#include <cmath>

namespace chromalife::viewer {
namespace {

using explore::Event;

/// Each control changes a copy of the rule, and applies that. A new rule compiles new kernels, so sliders wait until
/// they are let go.
class RuleControls {
public:
    RuleControls(Form& form, const Rule& rule, const Form::Apply& apply) : form_(form), rule_(rule), apply_(apply) {}

    void count_buttons(Event event) const;
    void count_ranges(Event event) const;
    void radius(int lowest, int usual_highest, int highest, const std::function<Rule(int)>& with) const;
    void states() const;
    void updates() const;
    void kernels() const;

private:
    void whole_number(const Form::Row& row, int value, int low, int high, const std::function<Rule(int)>& with,
                      std::optional<int> most = {}) const;
    void range(const std::string& name, const char* tip, CountRange counts, int cells,
               const std::function<Rule(CountRange)>& with) const;

    Form& form_;
    const Rule& rule_;
    const Form::Apply& apply_;
};

Form::Row row_of(Event event) {
    return event == Event::birth
               ? Form::Row{"Born", "The numbers of live neighbors at which a dead cell comes alive"}
               : Form::Row{"Survives", "The numbers of live neighbors at which a live cell stays alive"};
}

void RuleControls::whole_number(const Form::Row& row, int value, int low, int high,
                                const std::function<Rule(int)>& with, std::optional<int> most) const {
    form_.slider(row, {.range = {static_cast<double>(low), static_cast<double>(high)}, .format = "%.0f"},
                 fmt::to_string(value), false, [&](const std::string& text) {
                     apply_(to_string(with(static_cast<int>(typed::count(text, low, most.value_or(high))))));
                 });
}

/// Each end pushes the other along.
void RuleControls::range(const std::string& name, const char* tip, CountRange counts, int cells,
                         const std::function<Rule(CountRange)>& with) const {
    ImGui::PushID(name.c_str());
    whole_number({name.c_str(), fmt::format("{}: the fewest, of {}", tip, cells)}, counts.low, 0, cells,
                 [&](int low) { return with({low, std::max(low, counts.high)}); });
    whole_number({"   up to", fmt::format("{}: the most, of {}", tip, cells)}, counts.high, 0, cells,
                 [&](int high) { return with({std::min(counts.low, high), high}); });
    ImGui::PopID();
}

void RuleControls::count_buttons(Event event) const {
    constexpr int columns = 9;
    const Form::Row row = row_of(event);
    ImGui::PushID(row.label);
    Form::label(row);
    ImGui::BeginGroup();
    const float width = std::floor((ImGui::GetContentRegionAvail().x + 1) / columns) - 1;
    for (int count = 0, cells = rule_.neighborhood.size(); count <= cells; ++count) {
        if (count % columns > 0) {
            ImGui::SameLine(0, 1);
        }
        const explore::Coverage coverage = explore::coverage(rule_, event, count);
        const bool is_partial = coverage == explore::Coverage::some;
        if (toggle_button(fmt::to_string(count).c_str(), coverage != explore::Coverage::none, width,
                          is_partial ? IM_COL32(104, 88, 150, 255) : 0)) {
            form_.attempt([&] { apply_(to_string(explore::toggled(rule_, event, count))); });
        }
        tooltip(is_partial ? "Only some arrangements of this many neighbors" : row.tip);
    }
    ImGui::EndGroup();
    ImGui::PopID();
}

void RuleControls::count_ranges(Event event) const {
    constexpr std::size_t most_shown = 6;
    Counts Totalistic::* const member = event == Event::birth ? &Totalistic::birth : &Totalistic::survival;
    // As the rule's text does.
    const int itself = event == Event::survival && is_spelled_with_middle(rule_) ? 1 : 0;
    Form::Row row = row_of(event);
    row.tip += itself > 0 ? ", counting itself" : "";
    const int cells = rule_.neighborhood.size();
    std::vector<CountRange> ranges = (rule_.counts().*member).ranges();
    if (ranges.empty()) { // Moving either end makes one.
        ranges.push_back({cells, 0});
    }
    for (std::size_t index = 0; index < std::min(ranges.size(), most_shown); ++index) {
        ImGui::PushID(static_cast<int>(index));
        range(row.label, row.tip.c_str(), {ranges[index].low + itself, ranges[index].high + itself}, cells + itself,
              [&](CountRange counts) {
                  std::vector<CountRange> changed = ranges;
                  changed[index] = {std::max(counts.low - itself, 0), std::max(counts.high - itself, 0)};
                  Rule next = rule_;
                  next.counts().*member = Counts(std::move(changed));
                  return next;
              });
        ImGui::PopID();
    }
}

void RuleControls::radius(int lowest, int usual_highest, int highest, const std::function<Rule(int)>& with) const {
    whole_number({"Radius", "How far a cell sees. The other numbers grow with it."}, rule_.radius(), lowest,
                 usual_highest, with, highest);
}

void RuleControls::states() const {
    whole_number(
        {"Dying", "The generations that a cell takes to die, in which nothing is born there"}, rule_.states - 2, 0, 30,
        [&](int dying) {
            Rule next = rule_;
            next.states = dying + 2;
            return next;
        },
        max_states - 2);
}

void RuleControls::updates() const {
    constexpr std::size_t most_shown = 16;
    const Mnca& mnca = *rule_.as<Mnca>();
    for (std::size_t index = 0; index < std::min(mnca.updates.size(), most_shown); ++index) {
        const Mnca::Update& update = mnca.updates[index];
        ImGui::PushID(static_cast<int>(index));
        if (index == 0 || mnca.updates[index - 1].neighborhood != update.neighborhood) {
            heading(fmt::format("By the live cells in neighborhood {}", static_cast<char>('a' + update.neighborhood))
                        .c_str());
        }
        range(update.lives ? "Lives at" : "Dies at", "The live cells in that neighborhood at which this happens",
              update.counts, static_cast<int>(mnca.neighborhoods[update.neighborhood].offsets().size()),
              [&](CountRange counts) {
                  Mnca next = mnca;
                  next.updates[index].counts = counts;
                  return rule_of(std::move(next));
              });
        ImGui::PopID();
    }
}

void RuleControls::kernels() const {
    const Lenia& lenia = *rule_.as<Lenia>();
    radius(4, 40, Lenia::max_radius, [&](int cells) {
        Lenia next = lenia;
        next.radius = cells;
        return rule_of(std::move(next));
    });
    const auto number = [&](const Form::Row& row, const Slider& slider, auto place) {
        Lenia next = lenia;
        form_.slider(row, slider, fmt::to_string(place(next)), false, [&](const std::string& text) {
            place(next) = typed::number(text, 0, Lenia::max_slowness);
            apply_(to_string(rule_of(next)));
        });
    };
    number({"Slowness", "The generations that the fastest growth takes to fill a cell"},
           {.range = {1, 30}, .format = "%.0f"}, [](Lenia& one) -> double& { return one.slowness; });
    for (std::size_t index = 0; index < lenia.kernels.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (const auto& route = lenia.kernels[index].route; route || lenia.kernels.size() > 1) {
            const std::string colors =
                route ? fmt::format(": {} feeds {}", channel_names[route->source], channel_names[route->target]) : "";
            heading(fmt::format("Kernel {}{}", index + 1, colors).c_str());
        }
        number({"Grows at", "How full its surroundings are when a cell grows fastest"}, {.range = {0.02, 0.6}},
               [=](Lenia& one) -> double& { return one.kernels[index].center; });
        number({"   within", "How far from that it still grows"},
               {.range = {0.002, 0.2}, .is_logarithmic = true, .format = "%.4f"},
               [=](Lenia& one) -> double& { return one.kernels[index].width; });
        ImGui::PopID();
    }
}

} // namespace

void draw_rule_controls(Form& form, const Rule& rule, const Form::Apply& apply) {
    const RuleControls controls(form, rule, apply);
    switch (rule.family()) {
    case RuleFamily::life_like:
    case RuleFamily::wide:
        if (rule.neighborhood.shape != Shape::custom) {
            controls.radius(1, 20, max_radius, [&](int radius) { return explore::with_radius(rule, radius); });
        }
        [[fallthrough]];
    case RuleFamily::non_totalistic:
    case RuleFamily::volume:
        for (const Event event : {Event::birth, Event::survival}) {
            rule.radius() > 1 ? controls.count_ranges(event) : controls.count_buttons(event);
        }
        controls.states();
        return;
    case RuleFamily::mnca:
        controls.updates();
        return;
    case RuleFamily::lenia:
        controls.kernels();
        return;
    case RuleFamily::tree:
        colored_text(quiet_color, "A table has no numbers to change.");
        return;
    case RuleFamily::program: // It has an editor.
        return;
    }
    unknown_family();
}

} // namespace chromalife::viewer
