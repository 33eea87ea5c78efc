#include "platform/udp_socket.hpp"

#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace chromalife::platform {

UdpSocket::UdpSocket(const std::string& host, int port) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_DGRAM;
    // Most senders of OSC speak only IPv4, so a name such as localhost means that.
    hints.ai_family = host.find(':') == std::string::npos ? AF_INET : AF_INET6;
    addrinfo* found = nullptr;
    if (const int problem = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); problem != 0) {
        throw std::runtime_error(gai_strerror(problem));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);
    const int descriptor = socket(address->ai_family, SOCK_DGRAM, 0);
    if (descriptor < 0) {
        throw std::runtime_error(std::strerror(errno));
    }
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) != 0) {
        const int problem = errno;
        close(descriptor);
        throw std::runtime_error(std::strerror(problem));
    }
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    handle_ = descriptor;
}

UdpSocket::~UdpSocket() {
    close(static_cast<int>(handle_));
}

std::optional<std::size_t> UdpSocket::receive(std::span<char> buffer, int milliseconds) const {
    pollfd waiting{static_cast<int>(handle_), POLLIN, 0};
    const ssize_t size =
        poll(&waiting, 1, milliseconds) > 0 ? recv(waiting.fd, buffer.data(), buffer.size(), MSG_DONTWAIT) : -1;
    return size < 0 ? std::nullopt : std::optional<std::size_t>(size);
}

} // namespace chromalife::platform
