#include "core/base/text.hpp"
#include "core/rules/rule_sections.hpp"
#include "core/rules/table_compiler.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace chromalife {
namespace {

struct TableSymmetry {
    std::string_view name;
    int turns = 1;
    bool mirrors = false;
};

struct TableNeighborhood {
    std::string_view name;
    /// The middle cell, and then the others clockwise.
    std::vector<Point> inputs;
    std::vector<TableSymmetry> symmetries;
};

std::vector<TableNeighborhood> table_neighborhoods() {
    constexpr Point c{0, 0}, n{0, -1}, ne{1, -1}, e{1, 0}, se{1, 1}, s{0, 1}, sw{-1, 1}, w{-1, 0}, nw{-1, -1};
    constexpr TableSymmetry none{"none"}, permute{"permute"}, mirror{"reflect_horizontal", 1, true};
    constexpr TableSymmetry rotate4{"rotate4", 4}, rotate4reflect{"rotate4reflect", 4, true};
    return {
        {"vonNeumann", {c, n, e, s, w}, {none, rotate4, rotate4reflect, mirror, permute}},
        {"Moore",
         {c, n, ne, e, se, s, sw, w, nw},
         {none, rotate4, {"rotate8", 8}, rotate4reflect, {"rotate8reflect", 8, true}, mirror, permute}},
        {"hexagonal",
         {c, n, e, se, s, w, nw},
         {none, {"rotate2", 2}, {"rotate3", 3}, {"rotate6", 6}, {"rotate6reflect", 6, true}, permute}},
        // Swapping west and east is half a turn.
        {"oneDimensional", {c, w, e}, {none, {"reflect", 2}, permute}},
    };
}

class TableReader {
public:
    explicit TableReader(const RuleSection& section) : section_(section) {}

    RuleTree read() {
        for (const Line& line : section_.lines) {
            if (lowercase(line.text.substr(0, 4)) == "var ") {
                start_compiling(line);
                read_variable(line);
            } else if (const std::size_t colon = line.text.find(':'); colon != std::string::npos) {
                const std::string_view text = line.text;
                read_descriptor(line, lowercase(trimmed(text.substr(0, colon))), trimmed(text.substr(colon + 1)));
            } else {
                start_compiling(line);
                read_transition(line);
            }
        }
        start_compiling({"", section_.heading_line});
        compiler_->finish();
        return std::move(tree_);
    }

private:
    using Line = RuleSection::Line;
    using Sets = TableCompiler::Sets;

    struct Variable {
        /// In the order that they are listed in.
        std::vector<std::uint8_t> states;
        TableCompiler::Set set = 0;
    };

    /// A variable that repeats in a line, and the state that it has reached.
    struct Binding {
        const Variable* variable;
        std::size_t position = 0;

        [[nodiscard]] int state() const { return variable->states[position]; }
        /// False when it starts over.
        bool advance() { return (position = (position + 1) % variable->states.size()) != 0; }
    };

    template <typename Choice>
    Choice choose(const Line& line, std::string_view name, const std::vector<Choice>& choices,
                  std::string_view what) const {
        std::vector<std::string_view> names;
        for (const Choice& choice : choices) {
            if (lowercase(choice.name) == lowercase(name)) {
                return choice;
            }
            names.push_back(choice.name);
        }
        section_.fail(line, fmt::format("{} is not {}; expected {}", in_quotes(name), what, alternatives(names)));
    }

    void read_descriptor(const Line& line, std::string_view key, std::string_view value) {
        if (key != "n_states" && key != "neighborhood" && key != "symmetries") {
            section_.fail(line, fmt::format("{} is not n_states, neighborhood or symmetries", in_quotes(key)));
        }
        const auto [stated, is_new] = descriptors_.try_emplace(std::string(key), value);
        if (!is_new && stated->second != value) {
            section_.fail(line, fmt::format("{} is {} already, and holds for the whole table", key, stated->second));
        }
        if (key == "n_states") {
            tree_.states = section_.integer(line, value, "a number of states", 2, max_states);
        } else if (key == "neighborhood") {
            neighborhood_ = choose(line, value, table_neighborhoods(), "a neighborhood");
        } else if (neighborhood_.name.empty()) {
            section_.fail(line, "state the neighborhood before the symmetries");
        } else {
            symmetry_ =
                choose(line, value, neighborhood_.symmetries, fmt::format("a symmetry of {}", neighborhood_.name));
        }
    }

    void start_compiling(const Line& line) {
        if (compiler_) {
            return;
        }
        for (const char* key : {"n_states", "neighborhood", "symmetries"}) {
            if (!descriptors_.contains(key)) {
                section_.fail(line, fmt::format("'{}:' is missing; it goes above the variables and transitions", key));
            }
        }
        tree_.inputs = neighborhood_.inputs;
        tree_.is_hexagonal = neighborhood_.name == "hexagonal";
        compiler_.emplace(tree_, symmetry_.name == "permute", section_);
    }

    [[nodiscard]] const Variable* find_variable(std::string_view word) const {
        const auto found = variables_.find(word);
        return found == variables_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] int state_in(const Line& line, std::string_view word) const {
        if (!integer_in(word)) {
            section_.fail(line, fmt::format("{} is neither a state nor a variable from above", in_quotes(word)));
        }
        return section_.integer(line, word, "a state of this table", 0, tree_.states - 1);
    }

    void read_variable(const Line& line) {
        // Golly reads past a wrong bracket, so tables with one are in use.
        const std::vector<std::string_view> words = words_of(line.text, " ={,}[]()");
        if (words.size() < 3) {
            section_.fail(line, "a variable needs a name and states, as in var a={0,1}");
        }
        Variable variable;
        std::bitset<max_states> listed;
        const auto list = [&](int state) {
            if (!listed[state]) {
                listed.set(state);
                variable.states.push_back(static_cast<std::uint8_t>(state));
            }
        };
        for (const std::string_view word : std::span(words).subspan(2)) {
            if (const Variable* const earlier = find_variable(word)) {
                std::ranges::for_each(earlier->states, list);
            } else {
                list(state_in(line, word));
            }
        }
        variable.set = compiler_->set_of(variable.states);
        variables_[words[1]] = std::move(variable);
    }

    /// The inputs and the output. Words after those are a remark.
    [[nodiscard]] std::vector<std::string_view> entries_of(const Line& line) const {
        std::vector<std::string_view> words = words_of(line.text, ", ");
        const std::size_t count = tree_.inputs.size() + 1;
        if (tree_.states <= 10 && line.text.find(',') == std::string::npos && words[0].size() > 1 &&
            words[0].find_first_not_of("0123456789") == std::string_view::npos) {
            const std::string_view digits = std::exchange(words, {})[0];
            for (std::size_t at = 0; at < digits.size(); ++at) {
                words.push_back(digits.substr(at, 1));
            }
        }
        if (words.size() < count ||
            (words.size() > count && (integer_in(words[count]) || find_variable(words[count])))) {
            section_.fail(line, fmt::format("a transition of {} has {} entries, and {} has {}", neighborhood_.name,
                                            count, in_quotes(line.text), words.size()));
        }
        words.resize(count);
        return words;
    }

    void read_transition(const Line& line) {
        const std::vector<std::string_view> words = entries_of(line);
        // Where two cases of a line overlap, the first wins. Golly runs fastest through the name that sorts first.
        std::map<std::string_view, Binding> bindings;
        std::vector<const Binding*> bound(words.size());
        Sets sets{};
        int output = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const Variable* const variable = find_variable(words[i]);
            if (variable != nullptr && std::ranges::count(words, words[i]) > 1) {
                bound[i] = &bindings.try_emplace(words[i], Binding{variable}).first->second;
            } else if (i + 1 < words.size()) {
                sets[i] = variable != nullptr ? variable->set : TableCompiler::set_of_one(state_in(line, words[i]));
            } else if (variable != nullptr && variable->states.size() > 1) {
                section_.fail(line, fmt::format("the output {} could be several states; use it among the inputs too",
                                                in_quotes(words[i])));
            } else {
                output = variable != nullptr ? variable->states[0] : state_in(line, words[i]);
            }
        }
        do {
            for (std::size_t i = 0; i + 1 < words.size(); ++i) {
                sets[i] = bound[i] != nullptr ? TableCompiler::set_of_one(bound[i]->state()) : sets[i];
            }
            add_symmetric(sets, bound.back() != nullptr ? bound.back()->state() : output);
        } while (std::ranges::any_of(bindings, [](auto& named) { return named.second.advance(); }));
    }

    void add_symmetric(Sets sets, int output) {
        const std::span<TableCompiler::Set> ring = std::span(sets).subspan(1, tree_.inputs.size() - 1);
        for (int side = 0; side < (symmetry_.mirrors ? 2 : 1); ++side) {
            for (int turn = 0; turn < symmetry_.turns; ++turn) {
                compiler_->add(sets, output);
                std::ranges::rotate(ring, ring.begin() + std::ssize(ring) / symmetry_.turns);
            }
            std::ranges::reverse(ring.subspan(1));
        }
    }

    const RuleSection& section_;
    std::map<std::string, std::string_view> descriptors_;
    TableNeighborhood neighborhood_;
    TableSymmetry symmetry_;
    std::map<std::string_view, Variable> variables_;
    RuleTree tree_;
    std::optional<TableCompiler> compiler_;
};

} // namespace

RuleTree read_table_section(const RuleSection& section) {
    return TableReader(section).read();
}

} // namespace chromalife
