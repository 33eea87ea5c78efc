#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace chromalife::platform {

/// Receives datagrams at one address, and sends none.
class UdpSocket {
public:
    /// Throws std::runtime_error with the reason if it cannot have that address.
    UdpSocket(const std::string& host, int port);
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;
    ~UdpSocket();

    /// The size of the next datagram, if one comes in time.
    [[nodiscard]] std::optional<std::size_t> receive(std::span<char> buffer, int milliseconds) const;

private:
    std::intptr_t handle_ = -1;
};

} // namespace chromalife::platform
