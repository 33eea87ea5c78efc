#include "app/remote/remote_control.hpp"

#include <fmt/format.h>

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
    } else {
        controller.change_scene(action == "next");
    }
}

void obey(editor::Controller& controller, const Order& order) {
    switch (order.kind) {
    case Order::Kind::setting:
        controller.session.set(order.name, order.text);
        break;
    case Order::Kind::parameter:
        controller.session.set("set", fmt::format("{}={}", order.name, order.text));
        break;
    case Order::Kind::preset:
        controller.simulator.open({.preset = order.name});
        break;
    case Order::Kind::action:
        act(controller, order.name);
        break;
    }
}

} // namespace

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

void RemoteControl::learn(const MidiControl& control, editor::Messages& messages) {
    Binding binding = std::exchange(learning, std::nullopt).value();
    binding.control = control;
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
    // Two knobs may each move a part of one setting within a frame.
    ParsedSettings settings{controller.simulator.settings()};
    for (const auto& [control, value] : midi_->collect()) {
        mailbox_.count_message();
        const bool is_knob = control.kind == MidiControl::Kind::knob;
        const int from = is_knob ? std::exchange(knobs_[{control.channel, control.number}], value) : 0;
        const auto binding = std::ranges::find(bindings_, control, &Binding::control);
        if (learning && (is_knob || value > 0)) {
            learn(control, controller.messages);
        } else if (binding == bindings_.end()) {
            mailbox_.drop(fmt::format("{} is not bound to anything", to_string(control)));
        } else if (std::optional<Order> order = order_for(*binding, from, value, settings)) {
            if (order->kind == Order::Kind::setting && is_knob &&
                find_setting(order->name).control.sliders.size() > 1) {
                find_setting(order->name).type.parse(settings, order->text);
            }
            mailbox_.post(std::move(*order));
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
