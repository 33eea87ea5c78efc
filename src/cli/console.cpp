#include "cli/console.hpp"

#include "core/base/text.hpp"
#include "system/platform/files.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace chromalife::cli {
namespace {

std::string duration(double seconds) {
    const auto whole = std::llround(std::min(std::ceil(seconds), 1e15));
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

} // namespace

void print_result(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    }
}

void print_notice(const std::string& text) {
    std::fprintf(stderr, "chromalife: %s\n", printable_message(text).c_str());
}

StatusLine::StatusLine() : on_terminal_(platform::is_terminal(stderr)) {}

void StatusLine::show(std::string_view text) {
    if (on_terminal_ && (shown_ > 0 || !text.empty())) {
        std::fprintf(stderr, "\r%-*.*s\r", static_cast<int>(shown_), static_cast<int>(text.size()), text.data());
        shown_ = text.size();
    }
}

void ProgressBar::update(std::int64_t done) {
    if (since_shown_.seconds() < 0.1 || done == 0) {
        return;
    }
    since_shown_.lap();
    constexpr int width = 20;
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    if (const auto percent = static_cast<int>(100 * share); prints_lines_) {
        if (std::exchange(printed_percent_, percent) != percent) {
            std::fprintf(stderr, "%s %d%%\n", verb_.c_str(), percent);
        }
        return;
    }
    const double left = since_start_.seconds() * (1 - share) / share;
    line_.show(fmt::format("{} [{:<{}}] {:.0f}%  {}/{}  {} left", verb_,
                           std::string(static_cast<std::size_t>(share * width), '#'), width, std::floor(100 * share),
                           done, total_, duration(left)));
}

} // namespace chromalife::cli
