#include "app/panel/population_graph.hpp"

#include "app/panel/form.hpp"
#include "app/panel/theme.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {
namespace {

constexpr std::size_t most_samples = 64;

} // namespace

bool PopulationGraph::update(Engine& engine) {
    if (is_current(engine)) {
        return false;
    }
    if (std::exchange(engine_, &engine) != &engine || !asked_revision_) {
        asked_revision_ = engine.revision();
    }
    const std::optional<Census> census = engine.poll_population();
    if (!census) {
        return false;
    }
    sampled_revision_ = *std::exchange(asked_revision_, std::nullopt);
    std::erase_if(samples_, [&](const Census& sample) { return sample.generation >= census->generation; });
    samples_.push_back(*census);
    if (samples_.size() > most_samples) {
        samples_.pop_front();
    }
    return true;
}

void PopulationGraph::draw(const Palette& palette) const {
    const float font = ImGui::GetFontSize();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, channel_count * font};
    ImGui::Dummy(size);
    tooltip("The population: the live cells in each of the three grids");
    std::int64_t highest = 1;
    for (const Census& sample : samples_) {
        highest = std::max(highest, std::ranges::max(sample.population));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float names_width = 3 * font;
    const float numbers_width = names_width + 5.2F * font;
    for (int channel = 0; channel < channel_count && !samples_.empty(); ++channel) {
        const auto point = [&](std::size_t index) {
            const float share = static_cast<float>(samples_[index].population[channel]) / static_cast<float>(highest);
            return ImVec2(corner.x + numbers_width +
                              (size.x - numbers_width) * static_cast<float>(index) / (most_samples - 1),
                          corner.y + (size.y - 2) * (1 - share) + 1);
        };
        const ImU32 ink = ink_color(palette, channel);
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            list.AddLine(point(i - 1), point(i), ink, font / 12);
        }
        const std::int64_t cells = samples_.back().population[channel];
        const std::string text =
            cells < 1'000'000'000 ? fmt::to_string(cells) : fmt::format("{:.2e}", static_cast<double>(cells));
        const float top = corner.y + static_cast<float>(channel) * font;
        list.AddText({corner.x, top}, quiet_color, std::string(channel_names[channel]).c_str());
        list.AddText({corner.x + names_width, top}, ink, text.c_str());
    }
}

} // namespace chromalife::viewer
