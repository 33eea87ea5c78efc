#include "support/programs.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

namespace chromalife::test {
namespace {

class ProgramWriter {
public:
    ProgramWriter(Dice& dice, int radius) : dice_(dice), radius_(radius) {}

    std::string statements(int count, int depth) {
        std::string text;
        const std::size_t outer = variables_.size();
        for (; count > 0; --count) {
            if (depth > 0 && dice_.one_in(4)) {
                text += fmt::format("if ({} & 1) ", expression(2));
                text += fmt::format("{{\n{}}}", statements(2, depth - 1));
                text += dice_.one_in(2) ? fmt::format(" else {{\n{}}}\n", statements(1, depth - 1)) : "\n";
                continue;
            }
            const std::string name = fmt::format("v{}", declared_++);
            text += fmt::format("int {} = {};\nhash = (hash ^ {}) * 0x9e3779b1; hash ^= hash >> 15;\n", name,
                                expression(dice_.between(1, 3)), name);
            variables_.push_back(name);
        }
        variables_.resize(outer);
        return text;
    }

private:
    std::string pick(std::vector<std::string> words) { return dice_.one_of(words); }
    std::string layer() { return pick({"own", "own", "ahead", "behind", "red", "green", "blue"}); }

    std::string neighborhood() {
        const int radius = dice_.between(1, radius_);
        if (dice_.one_in(4)) {
            std::string weights = "weights(1";
            for (int i = radius > 1 && dice_.one_in(3) ? 24 : 8; i > 0; --i) {
                weights += ", " + pick({"0", "0", "1", "2", "-1", "-3", "200", "-1048576", "1048576"});
            }
            return weights + ")";
        }
        return dice_.one_in(4) ? fmt::format("ring({}, {})", dice_.between(1, radius), radius)
                               : fmt::format("{}({})", pick({"moore", "neumann", "disk"}), radius);
    }

    std::string term() {
        switch (dice_.between(0, 7)) {
        case 0:
            return pick({"0",     "1",      "-1",    "2",     "3",          "-7",        "31",   "32",
                         "33",    "127",    "128",   "255",   "256",        "-128",      "-129", "32767",
                         "32768", "-32768", "65535", "65536", "2147483647", "0x80000000"});
        case 1:
            return pick({"x", "y", "width", "height", "channel", "generation", "map", "states"});
        case 2:
            return pick({"small", "any", "self"});
        case 3:
            return dice_.one_of(variables_);
        case 4:
            return fmt::format("(self * {})", pick({"-1", "127", "-32768", "0x7fffffff", "0x80000000", "0x40000001"}));
        default: {
            const int across = dice_.between(-radius_, radius_);
            const int down = dice_.between(-radius_, radius_);
            return fmt::format("{}[{}, {}]", layer(), across, down);
        }
        }
    }

    /// Each part is drawn in a statement of its own, since the order of a call's arguments is up to the compiler.
    std::string expression(int depth) {
        if (depth == 0) {
            return term();
        }
        const std::string a = expression(depth - 1);
        const std::string b = expression(dice_.between(0, depth - 1));
        const std::string c = term();
        const std::string tally = neighborhood() + ", ";
        const std::string uniform = pick({"0", "1", "2", "small", "generation & 3", "-1", "256"});
        const std::string forms =
            pick({"(- {0})", "!{0}", "~{0}", "abs({0})", "min({0}, {1})", "max({0}, {1})", "clamp({0}, {1}, {2})",
                  "({0} ? {1} : {2})", "random({0})", "sum({3})", "count({3}, {4})", "count({3}, {4}, small + 2)"});
        if (dice_.one_in(12)) {
            const std::string near = pick({"moore(1)", "neumann(1)", "weights(1,2,0,-1,3,0,0,0,5)"});
            return fmt::format(dice_.one_in(2) ? fmt::runtime("count({}, own, {})")
                                               : fmt::runtime("count({}, ahead, {}, {})"),
                               near, c, a);
        }
        if (dice_.one_in(3)) {
            return fmt::format(fmt::runtime(forms), a, b, c, tally + layer(), uniform);
        }
        return fmt::format("({} {} {})", a, pick({"+",  "-", "*",  "/",  "/",  "%", "%", "<<", ">>", "<",
                                                  "<=", ">", ">=", "==", "!=", "&", "|", "^",  "&&", "||"}),
                           b);
    }

    Dice& dice_;
    int radius_;
    int declared_ = 0;
    std::vector<std::string> variables_{"hash", "next"};
};

} // namespace

std::string as_word(std::string_view program) {
    return replaced(std::string(program), " ", "\t");
}

std::string random_program(Dice& dice, std::string_view head, int radius) {
    const std::string any = std::array{"0x80000000", "2147483647", "-1", "0", "77"}[dice.between(0, 4)];
    const int small = dice.between(-3, 5);
    // The result may lie outside the states, and is clamped.
    return fmt::format("rule drawn; {}; param small = {} in -3..5; param any = {} in 0x80000000..2147483647;\n"
                       "int hash = own[1, -1];\n{}next = (hash ^ x) % (states + states / 4 + 2) - states / 4 - 1;",
                       head, small, any, ProgramWriter(dice, radius).statements(9, 2));
}

std::string random_small_program(Dice& dice, int largest) {
    std::vector<std::string> values{"self",
                                    "own[-1, 1]",
                                    "-3",
                                    "count(moore(1), own, self)",
                                    "sum(neumann(1), own)",
                                    "count(disk(3), ahead, 1, 2)",
                                    "count(ring(2, 4), red, 0)",
                                    "sum(weights(1, -1, 0, 0, 0, 1, -1, 0, 1), own)",
                                    fmt::format("self * {}", largest / 9)};
    std::vector<std::string> forms{"{} + {}",     "{} - {}",      "{} * ({} & 1)",    "{} / {}",       "{} % {}",
                                   "{} >> {}",    "{} < {}",      "{} == {}",         "{} ^ {}",       "{} | {}",
                                   "min({}, {})", "abs({}) - {}", "{} > 2 ? {} : -1", "{} << ({} & 1)"};
    std::string text = "rule small; states 5;\n";
    for (int number = 0; number < 12; ++number) {
        const std::string a = dice.one_of(values);
        const std::string b = dice.one_of(values);
        values.push_back(fmt::format("v{}", number));
        text += fmt::format("int v{0} = clamp({1}, -{2}, {2}); next ^= v{0};\n", number,
                            fmt::format(fmt::runtime(dice.one_of(forms)), "(" + a + ")", "(" + b + ")"), largest / 3);
    }
    return text + "next %= states;";
}

World with_random_map(World world) {
    Dice dice(5);
    Bitmap picture{{23, 17}, {}};
    for_each_cell(whole(picture.size),
                  [&](Point) { picture.pixels.push_back({9, static_cast<std::uint8_t>(dice.between(0, 255)), 40}); });
    world.stencils.map = std::make_shared<const BrightnessMap>(std::make_shared<const Bitmap>(picture), world.size);
    return world;
}

} // namespace chromalife::test
