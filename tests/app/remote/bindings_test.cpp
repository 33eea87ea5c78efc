#include "app/remote/bindings.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;
using namespace chromalife::remote;

namespace {

constexpr MidiControl knob{MidiControl::Kind::knob, 1, 7};
constexpr MidiControl pad{MidiControl::Kind::note, 10, 36};

} // namespace

TEST_CASE("a knob sweeps a slider or a list, and every value that it gives is one that the setting takes") {
    const Settings settings = settings_of("rule=4555 size=8");
    for (const Setting& setting : setting_table()) {
        for (int value = 0; value < 128 && setting.control.sliders.size() + setting.type.words.size() > 0; ++value) {
            const Order order =
                order_for({knob, {Order::Kind::setting, std::string(setting.key), ""}}, 0, value, settings).value();
            CHECK(refusal([&] { SettingsBuilder().set(order.name, order.text); }) == "(accepted)");
        }
    }
    const auto text_at = [&](const char* key, int value, int part = 0) {
        return order_for({knob, {Order::Kind::setting, key, ""}, part}, 0, value, settings).value().text;
    };
    CHECK(text_at("bloom", 0) == "0");
    CHECK(text_at("bloom", 127) == "3");
    CHECK(text_at("trail", 0) == "state");
    CHECK(text_at("trail", 127) == "off");
    CHECK(text_at("camera", 127, 1) == "32,90,2.55");
}

TEST_CASE("a pad gives its order when it is hit, and a knob with nothing to sweep as it passes its middle") {
    const Order order{Order::Kind::setting, "rule", "B36/S23"};
    CHECK(order_for({pad, order}, 0, 1, {}) == order);
    CHECK(!order_for({pad, order}, 0, 0, {}));
    CHECK(order_for({knob, order}, 63, 64, {}) == order);
    CHECK(!order_for({knob, order}, 64, 65, {}));
}

TEST_CASE_METHOD(Shell, "bindings are saved and read back, as are those of version 1, and a mistake has its line") {
    const std::vector<Binding> bindings{{knob, {Order::Kind::setting, "camera", ""}, 2},
                                        {pad, {Order::Kind::setting, "palette", "neon"}},

                                        {{MidiControl::Kind::note, 1, 1}, {Order::Kind::preset, "it's mine", ""}},
                                        {{MidiControl::Kind::knob, 2, 1}, {Order::Kind::action, "soup", ""}}};
    CHECK(load_bindings(path("new/midi.toml")).empty());
    save_bindings(bindings, path("new/midi.toml"));
    CHECK(load_bindings(path("new/midi.toml")) == bindings);
    CHECK(load_bindings(data_path("samples/midi-v1.toml")) == bindings);
    write("bad.toml", "\n[[binding]]\ncc = 7\nsetting = 'blom'\n");
    CHECK_THAT(refusal([&] { return load_bindings(path("bad.toml")); }), mentions("bad.toml:2") && mentions("'bloom'"));
}

TEST_CASE_METHOD(Shell, "a knob sweeps a parameter over its range, and is saved") {
    const Settings settings = settings_of("rule=" + as_word(spirals_program));
    const Binding binding{knob, {Order::Kind::parameter, "threshold", ""}};
    CHECK(order_for(binding, 5, 0, settings).value().text == "1");
    CHECK(order_for(binding, 5, 127, settings).value().text == "8");
    save_bindings({binding}, path("midi.toml"));
    CHECK(load_bindings(path("midi.toml")) == std::vector{binding});
}

TEST_CASE_METHOD(Shell, "a pitch wheel sweeps in 14 bits, and is saved with the kind of an endless knob") {
    const Binding wheel{{MidiControl::Kind::bend, 3, 0}, {Order::Kind::setting, "orbit", ""}};
    CHECK(order_for(wheel, 0, 0, {}).value().text == "-3");
    CHECK(order_for(wheel, 0, 16'383, {}).value().text == "3");
    CHECK(order_for(wheel, 0, 9000, {}) != order_for(wheel, 0, 9003, {}));
    const std::vector<Binding> bindings{wheel, {knob, {Order::Kind::setting, "bloom", ""}, 0, Encoder::sign_bit}};
    save_bindings(bindings, path("midi.toml"));
    CHECK(load_bindings(path("midi.toml")) == bindings);
    CHECK(load_bindings(data_path("samples/midi-v2.toml")) == bindings);
}

TEST_CASE("an endless knob moves a slider, a list or a parameter on from its present value") {
    const auto [encoder, up, down] =
        GENERATE(std::tuple{Encoder::twos_complement, 1, 127}, std::tuple{Encoder::binary_offset, 65, 63},
                 std::tuple{Encoder::sign_bit, 1, 65});
    const Settings settings =
        settings_of("bloom=1.5 speed=2 palette=ember rule=" + as_word(spirals_program) + " set=threshold=4");
    const auto turned = [&, its_encoder = encoder](Order::Kind kind, const char* name, int value) {
        return order_for({knob, {kind, name, ""}, 0, its_encoder}, value, value, settings).value().text;
    };
    using enum Order::Kind;
    CHECK(turned(setting, "bloom", up) == "1.524");
    CHECK(turned(setting, "bloom", down) == "1.476");
    CHECK(turned(setting, "speed", up) == "3");
    CHECK(turned(setting, "palette", up) == "ocean");
    CHECK(turned(setting, "palette", down) == "neon");
    CHECK(turned(parameter, "threshold", down) == "3");
}
