#pragma once

#include "app/editor/edit_session.hpp"
#include "app/editor/pacer.hpp"

#include <future>

namespace chromalife::explore {

/// Finds rules by selection. It offers a litter of lively ones, each running in a small world, and breeds the next
/// litter from the one that the user picks. The search has a thread of its own.
class Breeder {
public:
    static constexpr std::size_t litter_size = 6;

    struct Candidate {
        discovery::Candidate found;
        Simulator preview;
        editor::Pacer pacer;
        /// As of the last update().
        Bitmap picture;
    };

    explicit Breeder(editor::EditSession& session) : session_(session), simulator_(session.simulator()) {}

    /// These two start a new litter. The first throws an InputError for a rule that has no breed.
    void vary();
    void invent(discovery::Breed breed);
    /// Starts a soup under a candidate, and varies it.
    void pick(std::size_t index);
    /// Returns to the world and the litter from before the last pick.
    void go_back();
    [[nodiscard]] bool can_go_back() const { return !lineage_.empty(); }

    /// Takes in what has been found, and runs the small worlds. True if their pictures have changed.
    bool update(double seconds);
    [[nodiscard]] const std::vector<Candidate>& litter() const { return litter_; }
    [[nodiscard]] bool is_searching() const { return found_.valid(); }

private:
    struct Progress {
        discovery::Search search;
        std::optional<discovery::Candidate> candidate;
    };
    struct Ancestor {
        Settings settings;
        Settings habitat;
        std::vector<discovery::Candidate> litter;
    };

    /// The present settings, made fit for a soup under any flat rule.
    [[nodiscard]] Settings soup_settings_for(const discovery::Rules& rules) const;
    void start_search(const Settings& habitat, discovery::Search::Scope scope);
    void search_on(discovery::Search search);
    void add(const discovery::Candidate& found);
    void take_in_found();

    editor::EditSession& session_;
    Simulator& simulator_;
    Settings habitat_;
    /// The fade that the user had, and the one that the last pick has put in its place.
    std::pair<float, float> fades_{};
    std::vector<Candidate> litter_;
    std::deque<Ancestor> lineage_;
    std::future<Progress> found_;
};

} // namespace chromalife::explore
