#pragma once

#include "core/base/stopwatch.hpp"
#include "core/base/text.hpp"
#include "formats/document.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

#include <thread>

namespace chromalife::test {

/// Drives the real program with xdotool. It needs a display with a window manager: see scripts/with-display.
class Desk : public Shell {
public:
    Desk() = default;
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;
    ~Desk() {
        static_cast<void>(
            attempt("kill -KILL $(cat ../pid); while xdotool search --name '^chromalife'; do sleep 0.05; done"));
    } // NOLINT(bugprone-exception-escape)

    void open(const std::string& arguments, const std::string& environment = "") {
        run(fmt::format(
            "(set +e; rm -f ../status; {} chromalife >../log 2>&1 {} & echo $! >../pid; wait $!; echo $? >../status) &",
            environment, arguments));
        REQUIRE(eventually([&] {
            window_ = trimmed(attempt("xdotool search --onlyvisible --name '^chromalife.*gen'").out);
            return !window_.empty();
        }));
        xdotool("windowactivate --sync $w");
    }

    /// In the arguments, $w is the window.
    std::string xdotool(const std::string& arguments) const {
        return run(fmt::format("w={}; xdotool {}", window_, arguments));
    }

    template <typename Claim>
    [[nodiscard]] static bool eventually(Claim claim) {
        for (const Stopwatch stopwatch; stopwatch.seconds() < 40;
             std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
            if (claim()) {
                return true;
            }
        }
        return false;
    }

    /// At a place in the panel of a window that is 800 wide.
    void click(int x, int y, int button = 1) const {
        xdotool(fmt::format("mousemove --window $w {} {} sleep 0.1 click {} sleep 0.2", 480 + x, y, button));
    }
    void open_tab(int index) const { click(35 + 50 * index, 166); }
    void enter(const std::string& text) const {
        xdotool(fmt::format("type '{}'", text));
        xdotool("key Return");
    }
    [[nodiscard]] bool logs(const std::string& text) const {
        return eventually([&] { return read("../log").find(text) != std::string::npos; });
    }

    [[nodiscard]] bool title_shows(const std::string& text) const {
        return eventually([&] { return xdotool("getwindowname $w").find(text) != std::string::npos; });
    }
    [[nodiscard]] std::string geometry() const {
        return run(fmt::format("xwininfo -id {} | grep -E 'Absolute|Width|Height'", window_));
    }
    [[nodiscard]] bool is_fullscreen() const {
        return run(fmt::format("xprop -id {} _NET_WM_STATE", window_)).find("FULLSCREEN") != std::string::npos;
    }

    [[nodiscard]] std::vector<Rgb> pixels() const {
        run(fmt::format("import -window {} PNG24:../seen.png", window_));
        return pixels_of("../seen.png");
    }
    [[nodiscard]] std::vector<Rgb> pixels_of(const std::string& name) const {
        return io::read_png(name, read(name)).decode();
    }
    [[nodiscard]] bool shows(const std::vector<Rgb>& expected) const {
        return eventually([&] { return pixels() == expected; });
    }
    [[nodiscard]] bool lights_up(Index count) const {
        return eventually(
            [&] { return std::ranges::count_if(pixels(), [](Rgb pixel) { return pixel != Rgb{}; }) == count; });
    }

private:
    std::string window_;
};

} // namespace chromalife::test
