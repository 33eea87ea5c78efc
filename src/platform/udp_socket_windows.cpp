#include "platform/udp_socket.hpp"

#include <winsock2.h>
#include <ws2tcpip.h>

#include <memory>
#include <stdexcept>
#include <system_error>

namespace chromalife::platform {

UdpSocket::UdpSocket(const std::string& host, int port) {
    const auto fail = [this](int problem) {
        closesocket(static_cast<SOCKET>(handle_));
        WSACleanup();
        throw std::runtime_error(std::system_category().message(problem));
    };
    WSADATA version{};
    WSAStartup(0x0202, &version);
    addrinfo hints{};
    hints.ai_socktype = SOCK_DGRAM;
    // Most senders of OSC speak only IPv4, so a name such as localhost means that.
    hints.ai_family = host.find(':') == std::string::npos ? AF_INET : AF_INET6;
    addrinfo* found = nullptr;
    if (const int problem = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); problem != 0) {
        fail(problem);
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);
    const SOCKET made = WSASocketW(hints.ai_family, SOCK_DGRAM, 0, nullptr, 0, WSA_FLAG_NO_HANDLE_INHERIT);
    handle_ = static_cast<std::intptr_t>(made);
    if (made == INVALID_SOCKET || bind(made, address->ai_addr, static_cast<int>(address->ai_addrlen)) != 0) {
        fail(WSAGetLastError());
    }
}

UdpSocket::~UdpSocket() {
    closesocket(static_cast<SOCKET>(handle_));
    WSACleanup();
}

std::optional<std::size_t> UdpSocket::receive(std::span<char> buffer, int milliseconds) const {
    WSAPOLLFD waiting{static_cast<SOCKET>(handle_), POLLRDNORM, 0};
    const int size = WSAPoll(&waiting, 1, milliseconds) > 0
                         ? recv(waiting.fd, buffer.data(), static_cast<int>(buffer.size()), 0)
                         : -1;
    return size < 0 ? std::nullopt : std::optional<std::size_t>(size);
}

} // namespace chromalife::platform
