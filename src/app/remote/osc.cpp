#include "app/remote/osc.hpp"

#include "app/remote/osc_pattern.hpp"
#include "core/base/text.hpp"
#include "core/settings/setting_table.hpp"
#include "core/world/parameters.hpp"
#include "formats/table_search.hpp"
#include "simulation/scene/presets.hpp"
#include "system/platform/child_process.hpp"
#include "system/platform/interrupts.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <lo/lo.h>

#include <cstring>
#include <memory>

namespace chromalife::remote {
namespace {

using Message = std::unique_ptr<std::remove_pointer_t<lo_message>, decltype(&lo_message_free)>;

/// Each as it would be typed.
std::vector<std::string> arguments_of(const Message& message) {
    std::vector<std::string> texts;
    lo_arg* const* const values = lo_message_get_argv(message.get());
    for (const char type : std::string_view(lo_message_get_types(message.get()))) {
        // They are aligned to only four bytes.
        const char* const bytes = reinterpret_cast<const char*>(values[texts.size()]);
        const auto number = [&](auto value) {
            std::memcpy(&value, bytes, sizeof value);
            return fmt::to_string(value);
        };
        switch (type) {
        case LO_STRING:
        case LO_SYMBOL:
            texts.emplace_back(bytes);
            break;
        case LO_INT32:
            texts.push_back(number(std::int32_t{}));
            break;
        case LO_INT64:
            texts.push_back(number(std::int64_t{}));
            break;
        case LO_FLOAT:
            texts.push_back(number(float{}));
            break;
        case LO_DOUBLE:
            texts.push_back(number(double{}));
            break;
        case LO_TRUE:
        case LO_INFINITUM:
        case LO_FALSE:
            texts.emplace_back(type == LO_FALSE ? "0" : "1");
            break;
        default:
            throw InputError("it takes numbers and texts");
        }
    }
    return texts;
}

/// The value is checked here, or a bad one would push a good one out of the mailbox.
Order order_for_setting(const Setting& setting, const std::vector<std::string>& arguments) {
    const SettingType::Kind kind = setting.type.kind;
    if (arguments.empty() || (arguments.size() > 1 && kind == SettingType::Kind::number)) {
        throw InputError("it takes one value");
    }
    const std::string text = fmt::to_string(fmt::join(arguments, kind == SettingType::Kind::sides ? "x" : ","));
    if (kind == SettingType::Kind::rule && !io::rule_file_in(text).empty()) {
        throw InputError("a message cannot name a file");
    }
    if (kind == SettingType::Kind::parameters) { // Only the window's thread knows which there are.
        static_cast<void>(parse_parameters(text));
    } else if (kind != SettingType::Kind::rule || !table_name_in(text)) {
        SettingsBuilder().set(setting.key, text);
    }
    return {Order::Kind::setting, std::string(setting.key), text};
}

std::optional<Order> order_for(std::string_view path, const std::vector<std::string>& arguments) {
    constexpr std::string_view ours = "/chromalife/";
    if (!path.starts_with(ours)) {
        throw InputError(fmt::format("an address starts with {}", ours));
    }
    path.remove_prefix(ours.size());
    if (path.starts_with("do/")) {
        const std::string_view action = action_names[parse_choice(path.substr(3), action_names)];
        // A button sends 0 when it is let go.
        const bool is_release = !arguments.empty() && (arguments[0] == "0" || arguments[0] == "0.0");
        return is_release ? std::nullopt : std::optional(Order{Order::Kind::action, std::string(action), {}});
    }
    if (constexpr std::string_view parameters = "param/"; path.starts_with(parameters)) {
        if (arguments.size() != 1) {
            throw InputError("it takes one value");
        }
        // A fader sends fractions.
        const long long value = std::llround(parse_number(arguments[0], INT32_MIN, INT32_MAX));
        return Order{Order::Kind::parameter, std::string(path.substr(parameters.size())), std::to_string(value)};
    }
    if (path == "paint" || path == "erase") {
        if (arguments.size() != 2) {
            throw InputError("it takes x and y, each from 0 to 1");
        }
        return Order{Order::Kind::paint, std::string(path),
                     fmt::format("{},{}", parse_number(arguments[0], 0, 1), parse_number(arguments[1], 0, 1))};
    }
    if (path != "preset") {
        return order_for_setting(find_setting(path), arguments);
    }
    if (arguments.size() != 1 || !is_preset(arguments[0])) {
        throw InputError("it takes the name of a preset");
    }
    return Order{Order::Kind::preset, arguments[0], {}};
}

/// The addresses that a pattern stands for. Only the window's thread knows the parameters, so their part stays a
/// pattern.
std::vector<std::string> addresses_matching(std::string_view pattern) {
    std::vector<std::string> all{"/chromalife/preset", "/chromalife/paint", "/chromalife/erase"};
    for (const std::string_view key : setting_keys()) {
        all.push_back(fmt::format("/chromalife/{}", key));
    }
    for (const std::string_view action : action_names) {
        all.push_back(fmt::format("/chromalife/do/{}", action));
    }
    std::erase_if(all, [&](const std::string& address) { return !matches_osc_pattern(address, pattern); });
    if (const std::size_t last = pattern.rfind('/');
        matches_osc_pattern("/chromalife/param", pattern.substr(0, last))) {
        all.push_back(fmt::format("/chromalife/param{}", pattern.substr(last)));
    }
    return all;
}

/// An address that matches but takes other arguments is passed over, unless all do.
void post_matching(std::string_view pattern, const std::vector<std::string>& arguments, Mailbox& mailbox) {
    std::string problem = "no address matches it";
    bool is_taken = false;
    for (const std::string& address : addresses_matching(pattern)) {
        try {
            if (std::optional<Order> order = order_for(address, arguments)) {
                mailbox.post(std::move(*order));
            }
            is_taken = true;
        } catch (const InputError& error) {
            problem = error.what();
        }
    }
    if (!is_taken) {
        throw InputError(problem);
    }
}

void read_message(std::string_view packet, Mailbox& mailbox) {
    std::string bytes(packet);
    const Message message(bytes.empty() ? nullptr : lo_message_deserialise(bytes.data(), bytes.size(), nullptr),
                          lo_message_free);
    if (!message) {
        mailbox.drop("a packet was not OSC");
        return;
    }
    const std::string_view path = packet.substr(0, packet.find('\0'));
    try {
        if (is_osc_pattern(path)) {
            post_matching(path, arguments_of(message), mailbox);
        } else if (std::optional<Order> order = order_for(path, arguments_of(message))) {
            mailbox.post(std::move(*order));
        }
    } catch (const std::exception& error) {
        mailbox.drop(fmt::format("{}: {}", in_quotes(path), error.what()));
    }
}

} // namespace

OscAddress parse_osc_address(std::string_view text) {
    OscAddress address;
    text = trimmed(text);
    if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
        std::string_view host = text.substr(0, colon);
        host = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
        address.host = host.empty() ? address.host : std::string(host);
        text.remove_prefix(colon + 1);
    }
    address.port = static_cast<int>(reading_at("the port", [&] { return parse_integer(text, 1, 65535); }));
    return address;
}

std::string to_string(const OscAddress& address) {
    return address.host.find(':') == std::string::npos ? fmt::format("{}:{}", address.host, address.port)
                                                       : fmt::format("[{}]:{}", address.host, address.port);
}

void read_osc_packet(std::string_view packet, Mailbox& mailbox) {
    constexpr std::string_view bundle_mark("#bundle\0", 8);
    constexpr std::size_t bundle_header = 16;
    // What is left of each bundle that has been entered.
    std::vector<std::string_view> bundles;
    for (std::string_view element = packet;;) {
        if (element.starts_with(bundle_mark) && element.size() >= bundle_header) {
            bundles.push_back(element.substr(bundle_header));
        } else {
            read_message(element, mailbox);
            mailbox.count_message(); // After posting, so a thread that sees the count finds the message.
        }
        while (!bundles.empty() && bundles.back().empty()) {
            bundles.pop_back();
        }
        if (bundles.empty()) {
            return;
        }
        std::string_view& rest = bundles.back();
        std::size_t size = 0;
        for (const char byte : rest.substr(0, 4)) {
            size = size << 8 | static_cast<unsigned char>(byte);
        }
        const bool is_whole = rest.size() >= 4 && size <= rest.size() - 4;
        element = is_whole ? rest.substr(4, size) : "";
        rest = is_whole ? rest.substr(4 + size) : "";
    }
}

struct OscListener::Socket {
    using Udp = asio::ip::udp;

    /// Most senders of OSC speak only IPv4, so a name such as localhost means that.
    explicit Socket(const OscAddress& address)
        : socket(events, Udp::resolver(events)
                             .resolve(address.host.find(':') == std::string::npos ? Udp::v4() : Udp::v6(), address.host,
                                      std::to_string(address.port), Udp::resolver::numeric_service)
                             .begin()
                             ->endpoint()) {
        platform::keep_from_children(socket.native_handle());
    }

    void receive_into(Mailbox& mailbox) {
        socket.async_receive(asio::buffer(packet), [&](std::error_code error, std::size_t size) {
            if (!error) {
                read_osc_packet({packet.data(), size}, mailbox);
            }
            receive_into(mailbox);
        });
    }

    asio::io_context events;
    Udp::socket socket;
    std::array<char, 1 << 16> packet{};
};

OscListener::OscListener(const OscAddress& address, Mailbox& mailbox) : address_(address) {
    try {
        socket_ = std::make_unique<Socket>(address);
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("cannot listen on {}: {}", printable(to_string(address)), error.code().message()));
    }
    socket_->receive_into(mailbox);
    thread_ = std::thread([&events = socket_->events] {
        platform::leave_signals_to_other_threads();
        events.run();
    });
}

OscListener::~OscListener() {
    socket_->events.stop();
    thread_.join();
}

} // namespace chromalife::remote
