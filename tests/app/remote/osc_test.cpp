#include "app/editor/workbench.hpp"
#include "app/remote/remote_control.hpp"

#include <fmt/format.h>
#include <lo/lo.h>

#include <thread>

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::remote;
using namespace std::string_literals;

namespace {

/// With one text.
std::string message(std::string path, std::string text) {
    const auto padded = [](std::string bytes) { return bytes.append(4 - bytes.size() % 4, '\0'); };
    return padded(std::move(path)) + padded(",s") + padded(std::move(text));
}

std::string bundle(std::initializer_list<std::string> elements) {
    std::string bytes = "#bundle\0\0\0\0\0\0\0\0\1"s;
    for (const std::string& element : elements) {
        bytes += "\0\0\0"s + static_cast<char>(element.size()) + element;
    }
    return bytes;
}

/// Listens on a free port of the loopback address.
class Listening : public Workbench {
public:
    Listening() {
        do {
            port = std::to_string(20'000 + draw_seed() % 10'000);
        } while (refusal([&] { remote.listen(port); }) != "(accepted)");
        address.reset(lo_address_new("127.0.0.1", port.c_str()));
    }

    /// One frame, once that many messages in all have come.
    void frame_after(int count) {
        for (const Stopwatch stopwatch; remote.tally().received < count && stopwatch.seconds() < 20;) {
            std::this_thread::yield();
        }
        remote.update(controller);
    }

    RemoteControl remote{path("midi.toml")};
    std::string port;
    std::unique_ptr<std::remove_pointer_t<lo_address>, decltype(&lo_address_free)> address{nullptr, lo_address_free};
};

} // namespace

TEST_CASE("every setting has an address") {
    const Settings settings =
        settings_of("rule=4555 size=8 frame=3x4 zoom=2 zoom-frame=5x6 center=1,2 look-at=1,2,3 slice=1 blue-rule=5766");
    for (const Setting& setting : setting_table()) {
        const std::string text =
            setting.key == "rule" ? "Life" : (setting.key == "set" ? "a=1" : setting.text(settings));
        Mailbox mailbox;
        read_osc_packet(message("/chromalife/"s.append(setting.key), text), mailbox);
        CHECK(mailbox.collect() == std::vector<Order>{{Order::Kind::setting, std::string(setting.key), text}});
    }
}

TEST_CASE("of the values for one setting the last good one counts, but none is moved past an action") {
    Mailbox mailbox;
    read_osc_packet(bundle({message("/chromalife/v1", "0.1"), message("/chromalife/do/step", "1"),
                            bundle({message("/chromalife/v1", "0.2"), message("/chromalife/v1", "0.3")}),
                            message("/chromalife/v1", "7")}),
                    mailbox);
    using enum Order::Kind;
    CHECK(mailbox.collect() ==
          std::vector<Order>{{setting, "v1", "0.1"}, {action, "step", ""}, {setting, "v1", "0.3"}});
    CHECK(mailbox.tally().received == 5);
    CHECK(mailbox.tally().dropped == 1);
}

TEST_CASE("a malformed or unknown message, or one that names a file, is dropped and counted") {
    const std::string good = message("/chromalife/v1", "0.5");
    std::vector<std::string> packets{"hello",
                                     message("/other/v1", "1"),
                                     message("/chromalife/v9", "1"),
                                     message("/chromalife/do/save", "1"),
                                     message("/chromalife/rule", "some/where.rule"),
                                     message("/chromalife/red-rule", "where.table:T9"),
                                     message("/chromalife/rule", "../where"),
                                     message("/chromalife/rule", "where.ca"),
                                     message("/chromalife/map", "a.png"),
                                     message("/chromalife/preset", "../bosco"),
                                     message("/chromalife/image", "a.png"),
                                     message("/chromalife/rule-path", "."),
                                     bundle({good}).substr(0, 30)};
    for (std::size_t size = 0; size < good.size(); ++size) {
        packets.push_back(good.substr(0, size));
    }
    Mailbox mailbox;
    for (const std::string& packet : packets) {
        read_osc_packet(packet, mailbox);
    }
    CHECK(mailbox.collect().empty());
    CHECK(mailbox.tally().dropped == std::ssize(packets));
}

TEST_CASE_METHOD(Listening,
                 "numbers, lists and buttons act in the next frame, and no message writes a file of the user's") {
    drag({40, 40}, {90, 90});
    lo_send(address.get(), "/chromalife/v1", "f", 0.7);
    lo_send(address.get(), "/chromalife/size", "ii", 64, 48);
    lo_send(address.get(), "/chromalife/center", "ff", 3.0, 4.0);
    lo_send(address.get(), "/chromalife/do/step", "f", 1.0);
    lo_send(address.get(), "/chromalife/do/step", "f", 0.0);
    lo_send(address.get(), "/chromalife/slice", "i", 9);
    frame_after(6);
    CHECK(simulator.world().v1 == 0.7F);
    CHECK(simulator.world().size == Size{64, 48});
    CHECK(simulator.generation() == 1);
    CHECK(simulator.view().center == Position{3.5, 4.5});
    CHECK_THAT(said, mentions("dropped a message: 'slice'"));

    lo_send(address.get(), "/chromalife/preset", "s", "Bosco");
    lo_send(address.get(), "/chromalife/do/play", "");
    frame_after(8);
    CHECK(simulator.preset() == "bosco");
    CHECK(!player.is_paused());
    CHECK(remote.tally().dropped == 1);
    CHECK(run("ls").empty());
    press("Q");
    CHECK(run("ls").empty());
    CHECK(kept().size() == 1);
}

TEST_CASE_METHOD(Listening, "what a message clears or kills is kept, and can be undone") {
    session.set("rule", "WireWorld");
    controller.toolbox.brush_state = 3;
    drag({40, 40}, {90, 90});
    const Population drawn = engine().population();
    GENERATE(true, false) ? lo_send(address.get(), "/chromalife/do/clear", "")
                          : lo_send(address.get(), "/chromalife/rule", "s", "Life");
    frame_after(1);
    REQUIRE(engine().population() == Population{});
    REQUIRE(controller.save_work());
    press("Ctrl+Z");
    CHECK(engine().population() == drawn);
    session.open({.file = kept().at(0)});
    press("Ctrl+R");
    CHECK(engine().population() == drawn);
}

TEST_CASE_METHOD(Listening, "settings that a controller has changed are kept") {
    lo_send(address.get(), "/chromalife/rule", "s", "B36/S23");
    frame_after(1);
    press("Q");
    CHECK(resolve({.file = kept(".toml").at(0)}).settings.world == simulator.world());
}

TEST_CASE_METHOD(Listening, "faders that move together are one step of the history") {
    const Settings before = simulator.settings();
    for (int step = 1; step <= 5; ++step) {
        lo_send(address.get(), "/chromalife/v1", "f", 0.1 * step);
        lo_send(address.get(), "/chromalife/v0", "f", 0.1 * step);
        frame_after(2 * step);
    }
    press("Ctrl+Z");
    CHECK(simulator.settings() == before);
}

TEST_CASE_METHOD(Listening, "it listens on the loopback address alone, and a port in use is a clear error") {
    CHECK_THAT(read_file("/proc/self/net/udp"), mentions(fmt::format("0100007F:{:04X}", std::stoi(port))));
    CHECK_THAT(refused("chromalife --osc " + port),
               mentions("--osc: cannot listen on 127.0.0.1:" + port) && mentions("in use"));
    CHECK_THAT(refused("chromalife --osc localhost"), mentions("the port"));
    CHECK(to_string(parse_osc_address("[::1]:9")) == "[::1]:9");
}

TEST_CASE_METHOD(Workbench, "a controller that is never still does not fill the memory") {
    for (int change = 0; change < 31'000; ++change) {
        simulator.set("v1", change % 2 == 0 ? "0.1" : "0.2");
    }
    CHECK(simulator.scene().timeline.past.size() < 20'000);
    press("Ctrl+Z");
    CHECK(simulator.world().v1 == 0.1F);
}

TEST_CASE_METHOD(Listening, "a message brings a program, and others move its parameters") {
    lo_send(address.get(), "/chromalife/rule", "s", "rule a; param p = 1 in 0..9; param q = 1 in 0..9; next = p / q;");
    lo_send(address.get(), "/chromalife/param/p", "f", 6.7);
    lo_send(address.get(), "/chromalife/param/q", "i", 3);
    lo_send(address.get(), "/chromalife/param/r", "i", 3);
    frame_after(4);
    CHECK(simulator.world().parameters == Parameters{{"p", 7}, {"q", 3}});
    CHECK(remote.tally().dropped == 1);
}

TEST_CASE("an address pattern stands for each address that it matches, and a star stays within its part") {
    const auto names_for = [](const std::string& pattern, const char* value) {
        Mailbox mailbox;
        read_osc_packet(message(pattern, value), mailbox);
        std::string names;
        for (const Order& order : mailbox.collect()) {
            names += order.name + ' ';
        }
        return names + mailbox.tally().problem;
    };
    CHECK(names_for("/chromalife/v?", "0.5") == "v1 v0 ");
    CHECK(names_for("/*/v[!0]", "0.5") == "v1 ");
    CHECK(names_for("/chromalife/{red,blue}-rule", "Life") == "red-rule blue-rule ");
    CHECK(names_for("/chromalife/do/p*", "1") == "play pause previous ");
    CHECK(names_for("/chromalife/[o-q]*", "ember") == "palette ");
    CHECK(names_for("/chromalife/param/t*", "2") == "t* ");
    CHECK_THAT(names_for("/chromalife/*ep", "1"), mentions("no address matches"));
    CHECK_THAT(names_for("/chromalife/v[01", "1"), mentions("not closed"));
    CHECK_THAT(names_for("/chromalife/*a*a*a*a", "1"), mentions("three of"));
}

TEST_CASE_METHOD(Listening, "messages paint, erase, mutate and record") {
    lo_send(address.get(), "/chromalife/paint", "ff", 0.25, 0.5);
    lo_send(address.get(), "/chromalife/paint", "ff", 0.35, 0.5);
    lo_send(address.get(), "/chromalife/erase", "ff", 0.9, 0.9);
    frame_after(3);
    CHECK(controller.toolbox.state_at({30, 50}) == 1);
    CHECK(controller.toolbox.state_at({50, 50}) == 0);
    lo_send(address.get(), "/chromalife/erase", "ff", 0.3, 0.5);
    lo_send(address.get(), "/chromalife/do/record", "");
    lo_send(address.get(), "/chromalife/do/record", "");
    lo_send(address.get(), "/chromalife/do/step", "");
    lo_send(address.get(), "/chromalife/do/stop-recording", "");
    frame_after(8);
    CHECK(controller.toolbox.state_at({30, 50}) == 0);
    CHECK(run("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 chromalife-000000.mp4") == "2\n");
    lo_send(address.get(), "/chromalife/do/mutate", "");
    frame_after(9);
    CHECK(simulator.world().rules != World{}.rules);
    CHECK(remote.tally().dropped == 0);
}
