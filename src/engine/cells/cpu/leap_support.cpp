// What the cpu engine offers the Leaper.
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/cpu/parallel.hpp"

#include <atomic>

namespace chromalife::cpu {

class CpuEngine::Copy final : public CellCopy {
public:
    explicit Copy(CpuEngine& engine)
        : CellCopy(engine), engine_(engine), words_(engine.layout_.layers * engine.layout_.layer_words) {
        for (int channel = 0; channel < channel_count; ++channel) {
            for (int plane = 0; plane <= age_planes(engine.world().rules[channel]); ++plane) {
                planes_[channel].emplace_back(words_);
            }
        }
    }

    void take() override {
        likeness_ = engine_.likeness();
        copy(true);
    }
    void put_back() override {
        if (likeness_ != engine_.likeness()) {
            engine_.part_channels();
        }
        engine_.wake_all();
        copy(false);
    }
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        engine_.layout_.load(planes_[channel][plane].data(), area, groups);
    }

private:
    void copy(bool from_engine) const {
        constexpr Index task_words = 1 << 18;
        for (int channel = 0; channel < channel_count; ++channel) {
            for (int plane = 0; plane < std::ssize(planes_[channel]); ++plane) {
                Word* const theirs = engine_.plane_at(channel, plane);
                Word* const ours = planes_[channel][plane].data();
                parallel_for(ceil_div(words_, task_words), engine_.threads_, engine_.stored_cells(), [&](Index task) {
                    const Index first = task * task_words;
                    std::copy_n((from_engine ? theirs : ours) + first, std::min(task_words, words_ - first),
                                (from_engine ? ours : theirs) + first);
                });
            }
        }
    }

    CpuEngine& engine_;
    Index words_;
    Likeness likeness_;
    PerChannel<std::vector<LargeArray<Word>>> planes_;
};

class CpuEngine::Bounds final : public TrailBounds {
public:
    explicit Bounds(CpuEngine& engine)
        : engine_(engine), sheet_(whole({engine.layout_.row_words * word_cells, engine.plan().sheet.height})),
          pieces_(chunks(sheet_, 1 << 16)), have_met_(channel_count * pieces_.size()),
          bounds_(channel_count * sheet_.size.cells()) {}

    bool narrow(int generations, bool is_first) override {
        const TrailRates rates(engine_.world());
        const double work = static_cast<double>(channel_count * sheet_.size.cells()) * 2 * fold_work(generations);
        parallel_for(std::ssize(have_met_), engine_.threads_, work, [&](Index task) {
            if (const auto channel = static_cast<int>(task / std::ssize(pieces_)); is_first || !have_met_[task]) {
                have_met_[task] =
                    !engine_.likeness().is_stepped(channel) ||
                    narrow_piece(channel, pieces_[task % std::ssize(pieces_)], generations, is_first, rates);
            }
        });
        return std::ranges::all_of(have_met_, std::identity{});
    }

private:
    [[nodiscard]] bool narrow_piece(int channel, const Box& piece, int generations, bool is_first,
                                    const TrailRates& rates) const {
        std::array<const Word*, max_batch> planes{};
        for (int i = 0; i < generations; ++i) {
            planes[i] = engine_.cells(channel, i + 1 - generations);
        }
        bool have_met = true;
        for_each_row(piece, [&](Point first) {
            std::uint16_t* const row = bounds_.data() + channel * sheet_.size.cells() + sheet_.offset_of(first);
            have_met = cpu::narrow({std::span(planes).first(generations), engine_.layout_.row_offset(first.y),
                                    engine_.layout_.row_words, row, is_first},
                                   rates) &&
                       have_met;
        });
        return have_met;
    }

    CpuEngine& engine_;
    Box sheet_;
    std::vector<Box> pieces_;
    std::vector<std::atomic<bool>> have_met_;
    LargeArray<std::uint16_t> bounds_;
};

std::unique_ptr<CellCopy> CpuEngine::make_cell_copy() {
    return std::make_unique<Copy>(*this);
}

std::unique_ptr<TrailBounds> CpuEngine::make_trail_bounds() {
    return std::make_unique<Bounds>(*this);
}

} // namespace chromalife::cpu
