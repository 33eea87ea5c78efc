#pragma once

#include "core/base/stopwatch.hpp"

#include <cstdint>
#include <string>

namespace chromalife::cli {

/// Prints a result on standard output. Throws an Error if that cannot be written.
void print_result(std::string_view text);
/// Prints one line on standard error, under the program's name.
void print_notice(const std::string& text);

/// A line on standard error that rewrites itself. It shows only on a terminal, and is wiped at the end.
class StatusLine {
public:
    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { show(""); }

    void show(std::string_view text);

private:
    bool on_terminal_;
    std::size_t shown_ = 0;
};

class ProgressBar {
public:
    /// `prints_lines` is for a program that reads them, in place of the bar.
    ProgressBar(std::string verb, std::int64_t total, bool prints_lines = false)
        : verb_(std::move(verb)), total_(total), prints_lines_(prints_lines) {}

    void update(std::int64_t done);

private:
    std::string verb_;
    std::int64_t total_;
    bool prints_lines_;
    int printed_percent_ = -1;
    Stopwatch since_start_;
    Stopwatch since_shown_;
    StatusLine line_;
};

} // namespace chromalife::cli
