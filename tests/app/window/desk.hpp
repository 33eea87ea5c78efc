#pragma once

#include "core/base/stopwatch.hpp"
#include "core/base/text.hpp"
#include "formats/document.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>

#include <sstream>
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

    void open(const std::string& arguments, const std::string& environment = "",
              const std::string& program = "chromalife") {
        run(fmt::format(
            "(set +e; rm -f ../status; {} '{}' >../log 2>&1 {} & echo $! >../pid; wait $!; echo $? >../status) &",
            environment, program, arguments));
        REQUIRE(eventually([&] {
            window_ = trimmed(attempt("xdotool search --onlyvisible --name '^chromalife.*gen'").out);
            return !window_.empty();
        }));
        xdotool("windowactivate --sync $w");
    }

    /// The same with a copy of the program that tells where its labels are, which the functions that click need.
    void open_with_labels(const std::string& arguments) {
        write("../labels", "");
        open(arguments, "CHROMALIFE_LABELS=../labels", CHROMALIFE_WATCHED_PROGRAM);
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

    /// At the first label with this text, once it shows.
    void point_at(const std::string& text) const {
        move_cursor([&](const Labels& labels) { return place_of(labels, text); });
    }
    void click(const std::string& text, int button = 1) const {
        point_at(text);
        xdotool(fmt::format("click {}", button));
    }
    void click_last(const std::string& text) const {
        click_at([&](const Labels& labels) { return place_of({labels.rbegin(), labels.rend()}, text); }, 1);
    }
    /// On another label in its row, or by default the last, which is a control's value.
    void click_beside(const std::string& text, const std::string& other = "", int button = 1) const {
        const auto aim = [&](const Labels& labels) {
            const std::optional<Point> first = place_of(labels, text);
            std::optional<Point> found;
            for (const Label& label : labels) {
                if (first && std::abs(label.place.y - first->y) < 4 && label.place.x > first->x &&
                    (other.empty() || label.text == other)) {
                    found = label.place;
                }
            }
            return found;
        };
        click_at(aim, button);
    }
    /// On the first picture under a heading.
    void click_below(const std::string& heading) const {
        const auto aim = [&](const Labels& labels) {
            const std::optional<Point> place = place_of(labels, heading);
            return place ? std::optional(Point{place->x + 30, place->y + 30}) : std::nullopt;
        };
        click_at(aim, 1);
    }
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
    struct Label {
        Point place;
        std::string text;
    };
    using Labels = std::vector<Label>;

    [[nodiscard]] static std::optional<Point> place_of(const Labels& labels, const std::string& text) {
        const auto found = std::ranges::find(labels, text, &Label::text);
        return found != labels.end() ? std::optional(found->place) : std::nullopt;
    }

    template <typename Aim>
    void click_at(Aim aim, int button) const {
        move_cursor(aim);
        xdotool(fmt::format("click {}", button));
    }

    /// Returns once a frame has the cursor where `aim(labels)` says, so that nothing has moved in between.
    template <typename Aim>
    void move_cursor(Aim aim) const {
        const bool is_aimed = eventually([&] {
            std::istringstream frame(read("../labels"));
            Point cursor{-1, -1};
            Labels labels;
            frame >> cursor.x >> cursor.y;
            for (Label label; frame >> label.place.x >> label.place.y >> std::ws && std::getline(frame, label.text);) {
                labels.push_back(label);
            }
            const std::optional<Point> target = aim(labels);
            if (target && target != cursor) {
                xdotool(fmt::format("mousemove --window $w {} {}", target->x, target->y));
            }
            return target == cursor;
        });
        INFO(read("../labels"));
        REQUIRE(is_aimed);
    }

    std::string window_;
};

} // namespace chromalife::test
