#include "app/remote/remote_control.hpp"

#include "app/remote/osc_pattern.hpp"
#include "core/world/parameters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::remote {
namespace {

void act(editor::Controller& controller, std::string_view action) {
    if (action == "play" || action == "pause") {
        controller.player.set_paused(action == "pause");
    } else if (action == "step") {
        controller.player.step();
    } else if (action == "soup") {
        controller.simulator.new_soup();
    } else if (action == "clear") {
        controller.simulator.clear();
    } else if (action == "mutate" || action == "invent") {
        using Scope = discovery::Search::Scope;
        controller.session.find_rules(action == "invent" ? Scope::whole_breed : Scope::variations);
    } else if (action == "next" || action == "previous") {
        controller.change_scene(action == "next");
    } else if (editor::Recorder& recorder = controller.player.recorder; recorder.is_on() != (action == "record")) {
        recorder.is_on() ? recorder.stop() : recorder.start(controller.desktop.frame());
    }
}

void set_parameter(editor::Controller& controller, const Order& order) {
    if (!is_osc_pattern(order.name)) {
        controller.session.set("set", fmt::format("{}={}", order.name, order.text));
        return;
    }
    Parameters values;
    const auto value = static_cast<program::Value>(parse_integer(order.text, INT32_MIN, INT32_MAX));
    for (const RuleProgram::Parameter& one : parameters_of(controller.simulator.world())) {
        if (matches_osc_pattern(one.name, order.name) && one.range.contains(value)) {
            values[one.name] = value;
        }
    }
    if (values.empty()) {
        throw InputError("no parameter matches it and takes that value");
    }
    controller.session.set("set", chromalife::to_string(values));
}

/// Does to a copy of the settings what a knob's order will do, where the next such order depends on that.
void foresee(const Order& order, bool is_endless, ParsedSettings& settings) {
    if (order.kind == Order::Kind::parameter && is_endless) {
        settings.world.parameters[order.name] =
            static_cast<program::Value>(parse_integer(order.text, INT32_MIN, INT32_MAX));
    } else if (order.kind == Order::Kind::setting) {
        const Setting& setting = find_setting(order.name);
        const std::size_t sliders = setting.control.sliders.size();
        if (sliders > 1 || (is_endless && sliders + setting.type.words.size() > 0)) {
            setting.type.parse(settings, order.text);
        }
    }
}

} // namespace

void RemoteControl::paint(editor::Controller& controller, const Order& order) {
    if (!controller.shows_flat() || controller.player.replay_progress()) {
        throw InputError("it takes a flat world or a slice that is on show");
    }
    const std::vector<std::string_view> shares = split(order.text, ',');
    const Position at{parse_number(shares.at(0), 0, 1), parse_number(shares.at(1), 0, 1)};
    // A finger on a pad sends its places one by one. One that is far from the last is another finger's.
    const bool goes_on = since_painted_.lap() < 0.15 && last_painted_ &&
                         std::hypot(at.x - last_painted_->x, at.y - last_painted_->y) < 0.15;
    const Position from = goes_on ? *last_painted_ : at;
    last_painted_ = at;
    const auto cell_at = [&, stage = controller.stage()](Position share) {
        return controller.placement().cell_under(
            {share.x * static_cast<double>(stage.width), share.y * static_cast<double>(stage.height)});
    };
    controller.toolbox.brush(cell_at(from), cell_at(at), order.name == "erase");
}

void RemoteControl::obey(editor::Controller& controller, const Order& order) {
    switch (order.kind) {
    case Order::Kind::setting:
        controller.session.set(order.name, order.text);
        break;
    case Order::Kind::parameter:
        set_parameter(controller, order);
        break;
    case Order::Kind::preset:
        controller.simulator.open({.preset = order.name});
        break;
    case Order::Kind::action:
        act(controller, order.name);
        break;
    case Order::Kind::paint:
        paint(controller, order);
        break;
    }
}

void RemoteControl::listen(std::string_view osc_address) {
    osc_.emplace(parse_osc_address(osc_address), mailbox_);
}

void RemoteControl::connect(const std::string& midi_name) {
    bindings_ = load_bindings(bindings_file_);
    midi_ = std::make_unique<MidiInput>(midi_name);
}

void RemoteControl::unbind(std::size_t index) {
    bindings_.erase(bindings_.begin() + static_cast<std::ptrdiff_t>(index));
    save_bindings(bindings_, bindings_file_);
}

void RemoteControl::set_encoder(std::size_t index, Encoder encoder) {
    bindings_.at(index).encoder = encoder;
    save_bindings(bindings_, bindings_file_);
}

void RemoteControl::learn(const MidiControl& control, editor::Messages& messages) {
    Binding binding = std::exchange(learning, std::nullopt).value();
    binding.control = control;
    // It is the same knob, whatever it is bound to.
    if (const auto before = std::ranges::find(bindings_, control, &Binding::control); before != bindings_.end()) {
        binding.encoder = before->encoder;
    }
    std::erase_if(bindings_, [&](const Binding& other) { return other.control == control; });
    bindings_.push_back(binding);
    messages.show(fmt::format("{} is bound to {}", to_string(control), describe(binding)));
    messages.attempt([&] { save_bindings(bindings_, bindings_file_); });
}

void RemoteControl::hear_midi(editor::Controller& controller) {
    if (was_connected_ != midi_->is_connected()) {
        was_connected_ = !was_connected_;
        controller.messages.tell(
            fmt::format("the MIDI input {} {}", midi_->name(), was_connected_ ? "is back" : "is gone; waiting for it"));
    }
    // Within a frame, two knobs may each move a part of one setting, and an endless one may click many times.
    ParsedSettings settings{controller.simulator.settings()};
    for (const auto& [control, value] : midi_->collect()) {
        mailbox_.count_message();
        const bool is_knob = control.kind != MidiControl::Kind::note;
        const int from = is_knob ? std::exchange(knobs_[{control.kind, control.channel, control.number}], value) : 0;
        const auto binding = std::ranges::find(bindings_, control, &Binding::control);
        if (learning && (is_knob || value > 0)) {
            learn(control, controller.messages);
        } else if (binding == bindings_.end()) {
            mailbox_.drop(fmt::format("{} is not bound to anything", to_string(control)));
        } else {
            const bool is_endless = binding->encoder != Encoder::absolute;
            if (is_endless && binding->order.name == "zoom") {
                settings.view = with_framing_stated(settings.view, controller.simulator.subject(), controller.stage());
            }
            if (std::optional<Order> order = order_for(*binding, from, value, settings)) {
                if (is_knob) {
                    foresee(*order, is_endless, settings);
                }
                mailbox_.post(std::move(*order));
            }
        }
    }
}

bool RemoteControl::update(editor::Controller& controller) {
    if (midi_) {
        hear_midi(controller);
    }
    const std::vector<Order> orders = mailbox_.collect();
    controller.session.history.actor = editor::History::Actor::controller;
    for (const Order& order : orders) {
        try {
            obey(controller, order);
        } catch (const Error& error) {
            mailbox_.drop(fmt::format("{}: {}", in_quotes(order.name), error.what()));
        } catch (const std::bad_alloc&) {
            mailbox_.drop(fmt::format("{}: there is not enough memory for that", in_quotes(order.name)));
        }
    }
    controller.session.history.actor = editor::History::Actor::user;

    const Tally before = std::exchange(told_, mailbox_.tally());
    for (const std::string& problem : std::span(told_.first_problems).subspan(before.first_problems.size())) {
        controller.messages.echo(fmt::format("dropped a message: {}", problem));
    }
    return !orders.empty() || told_.received != before.received;
}

} // namespace chromalife::remote
