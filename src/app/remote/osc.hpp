#pragma once

#include "app/remote/mailbox.hpp"

#include <memory>
#include <thread>

/// Open Sound Control. liblo reads the messages. It reads bundles only within a server of its own, which always listens
/// on every address of the machine, so Asio listens and bundles are taken apart here.
namespace chromalife::remote {

struct OscAddress {
    std::string host = "127.0.0.1";
    int port = 0;
};

/// "9000", "0.0.0.0:9000" or "[::1]:9000". Throws an InputError for anything else.
[[nodiscard]] OscAddress parse_osc_address(std::string_view text);
[[nodiscard]] std::string to_string(const OscAddress& address);

/// Posts what a message or a bundle asks for, and counts the rest as dropped. A bundle acts at once, whatever its time.
void read_osc_packet(std::string_view packet, Mailbox& mailbox);

/// Listens on a thread of its own, so that a slow frame loses nothing.
class OscListener {
public:
    /// Throws an InputError if it cannot have that address. The mailbox must outlive it.
    OscListener(const OscAddress& address, Mailbox& mailbox);
    OscListener(const OscListener&) = delete;
    OscListener& operator=(const OscListener&) = delete;
    ~OscListener();

    [[nodiscard]] const OscAddress& address() const { return address_; }

private:
    struct Socket;

    OscAddress address_;
    std::unique_ptr<Socket> socket_;
    std::thread thread_;
};

} // namespace chromalife::remote
