#include "app/editor/object_list.hpp"

#include <fmt/format.h>

namespace chromalife::editor {
namespace {

std::string kind_of(const objects::Piece& piece) {
    const auto [shift, period] = piece.velocity();
    if (shift != Point{}) {
        return fmt::format("a spaceship of period {}, moving by ({}, {})", period, shift.x, shift.y);
    }
    return period == 1 ? "a still life" : fmt::format("an oscillator of period {}", period);
}

} // namespace

std::optional<std::string> describe_object_at(EditSession& session, Point cell) {
    Engine& engine = session.simulator().engine();
    std::optional<std::string> nearest;
    Index least = std::numeric_limits<Index>::max();
    for (int channel = 0; channel < channel_count; ++channel) {
        if (session.solo.value_or(channel) != channel ||
            !analysis::obstacle_to_census(engine.world(), channel).empty()) {
            continue;
        }
        const auto census = analysis::take_census(engine, channel, [] {}, widened({cell, {1, 1}}, {2, 2}));
        for (const objects::Object& object : census.objects) {
            for (const objects::Cell& own : object.piece.cells()) {
                if (const Index distance = std::abs(own.x - cell.x) + std::abs(own.y - cell.y); distance < least) {
                    least = distance;
                    nearest = fmt::format("{}: {}, {}", channel_names[channel],
                                          analysis::label_of(census.rule, object.apgcode), kind_of(object.piece));
                }
            }
        }
    }
    return nearest;
}

void ObjectList::take(int channel) {
    constexpr std::int64_t most_cells = 600'000;
    const analysis::ObjectCensus census = analysis::take_census(simulator_.engine(), channel, [] {}, {}, most_cells);
    std::map<std::string_view, std::size_t> numbers;
    const analysis::Tally tally = census.tally();
    rows_.clear();
    for (const auto& [apgcode, count] : tally) {
        numbers[apgcode] = rows_.size();
        rows_.push_back({apgcode,
                         analysis::label_of(census.rule, apgcode),
                         {},
                         apgcode == analysis::active_key ? census.active : std::vector<Box>()});
    }
    for (const objects::Object& object : census.objects) {
        Row& row = rows_[numbers[object.apgcode]];
        if (row.places.empty()) {
            row.shape = object.piece.cells();
        }
        row.places.push_back(object.piece.bounds());
    }
    channel_ = channel;
    generation_ = simulator_.generation();
    revision_ = simulator_.engine().revision();
}

std::optional<Box> ObjectList::next_place_of(const std::string& apgcode) {
    if (revision_ != simulator_.engine().revision() || generation_ != simulator_.generation()) {
        take(channel_.value());
    }
    const auto row = std::ranges::find(rows_, apgcode, &Row::apgcode);
    return row != rows_.end() ? std::optional(row->places[visits_[apgcode]++ % row->places.size()]) : std::nullopt;
}

} // namespace chromalife::editor
