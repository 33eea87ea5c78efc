#include "core/base/text.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/rule_scanner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace chromalife {
namespace {

double read_fraction(RuleScanner& scanner) {
    const RuleScanner start = scanner;
    std::string text;
    const auto take_decimal = [&] {
        for (; scanner.at_digit() || scanner.peek() == '.' || scanner.peek() == 'E' || scanner.peek() == '-';
             scanner.skip()) {
            text += scanner.peek();
        }
    };
    take_decimal();
    // Before a letter, a slash starts the kernels.
    if (RuleScanner ahead = scanner; ahead.accept("/") && ahead.at_digit()) {
        scanner = ahead;
        text += '/';
        take_decimal();
    }
    try {
        return parse_fraction(text);
    } catch (const InputError&) {
        start.fail("expected a number, such as 0.25 or 1/4");
    }
}

std::vector<double> read_rings(RuleScanner& scanner) {
    std::vector<double> rings{read_fraction(scanner)};
    for (RuleScanner ahead = scanner; ahead.accept(",") && (ahead.at_digit() || ahead.peek() == '.'); ahead = scanner) {
        scanner = ahead;
        rings.push_back(read_fraction(scanner));
    }
    return rings;
}

Lenia::Route read_route(RuleScanner& scanner) {
    const auto channel = [&] {
        const int digit = scanner.peek() - '0';
        if (digit < 0 || digit >= channel_count) {
            scanner.fail("c takes two digits from 0 to 2, the source and the target");
        }
        scanner.skip();
        return digit;
    };
    return {channel(), channel()};
}

Lenia::Kernel read_kernel(RuleScanner& scanner) {
    Lenia::Kernel kernel;
    bool has_center = false;
    bool has_width = false;
    for (bool has_more = true; has_more; has_more = scanner.accept(",")) {
        if (scanner.accept("M")) {
            kernel.center = read_fraction(scanner);
            has_center = true;
        } else if (scanner.accept("S")) {
            kernel.width = read_fraction(scanner);
            has_width = true;
        } else if (scanner.accept("B")) {
            kernel.rings = read_rings(scanner);
        } else if (scanner.accept("R")) {
            kernel.reach = read_fraction(scanner);
        } else if (scanner.accept("H")) {
            kernel.weight = read_fraction(scanner);
        } else if (scanner.accept("KN")) {
            kernel.core = static_cast<Lenia::Core>(scanner.number("kn", 1, 4));
        } else if (scanner.accept("C")) {
            kernel.route = read_route(scanner);
        } else {
            scanner.fail("expected m, s, b, r, h, kn or c");
        }
    }
    if (!has_center || !has_width) {
        scanner.fail("a kernel needs both m and s");
    }
    return kernel;
}

/// As a decimal, unless that is long and a simple fraction is the very same number.
std::string fraction_text(double value) {
    std::string decimal = fmt::format("{}", value);
    for (int denominator = 3; decimal.size() > 10 && denominator <= 100; ++denominator) {
        if (const double numerator = std::round(value * denominator); numerator / denominator == value) {
            return fmt::format("{}/{}", numerator, denominator);
        }
    }
    return decimal;
}

std::string kernel_text(const Lenia::Kernel& kernel) {
    const Lenia::Kernel usual;
    std::string text = fmt::format("m{},s{}", fraction_text(kernel.center), fraction_text(kernel.width));
    if (kernel.rings != usual.rings) {
        std::vector<std::string> heights(kernel.rings.size());
        std::ranges::transform(kernel.rings, heights.begin(), fraction_text);
        text += fmt::format(",b{}", fmt::join(heights, ","));
    }
    text += kernel.reach == usual.reach ? "" : ",r" + fraction_text(kernel.reach);
    text += kernel.weight == usual.weight ? "" : ",h" + fraction_text(kernel.weight);
    text += kernel.core == usual.core ? "" : fmt::format(",kn{}", static_cast<int>(kernel.core));
    return kernel.route ? fmt::format("{},c{}{}", text, kernel.route->source, kernel.route->target) : text;
}

} // namespace

double parse_fraction(std::string_view text) {
    constexpr double highest = 1e9;
    const std::size_t slash = text.find('/');
    const double numerator = parse_number(trimmed(text.substr(0, slash)), 0, highest);
    return slash == std::string_view::npos ? numerator
                                           : numerator / parse_number(trimmed(text.substr(slash + 1)), 1, highest);
}

Rule parse_lenia(std::string_view text) {
    RuleScanner scanner(text, "Lenia/R13,T10/m0.15,s0.015");
    Lenia lenia;
    scanner.expect("LENIA");
    if (scanner.peek() != '\0') { // The name alone is Orbium's rule.
        scanner.expect("/R");
        lenia.radius = scanner.number("R", 1, Lenia::max_radius);
        scanner.expect(",T");
        lenia.slowness = read_fraction(scanner);
        if (scanner.accept(",GN")) {
            lenia.growth = static_cast<Lenia::Growth>(scanner.number("gn", 1, 3));
        }
        scanner.expect("/");
        lenia.kernels.clear();
        for (bool has_more = true; has_more; has_more = scanner.accept("+")) {
            lenia.kernels.push_back(read_kernel(scanner));
        }
    }
    scanner.expect_end();
    return reading_at("rule " + in_quotes(text), [&] { return rule_of(std::move(lenia)); });
}

std::string to_string(const Lenia& lenia) {
    std::vector<std::string> kernels(lenia.kernels.size());
    std::ranges::transform(lenia.kernels, kernels.begin(), kernel_text);
    const std::string growth =
        lenia.growth == Lenia{}.growth ? "" : fmt::format(",gn{}", static_cast<int>(lenia.growth));
    return fmt::format("Lenia/R{},T{}{}/{}", lenia.radius, fraction_text(lenia.slowness), growth,
                       fmt::join(kernels, "+"));
}

} // namespace chromalife
