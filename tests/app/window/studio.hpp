#pragma once

#include "app/window/desk.hpp"

#include <RtMidi.h>
#include <jack/jack.h>

#include <cstdlib>

namespace chromalife::test {

/// With a JACK server of its own, on the dummy driver, and a controller on a virtual port.
class Studio : public Desk {
public:
    Studio() {
        // JACK has room for only a few names, and frees one only when it comes again.
        setenv("JACK_DEFAULT_SERVER", "chromalife-test", 1);
        // Its shell stays to reap it. A server that crashes as it stops keeps its name for as long as it is a zombie.
        run("(set +e; JACK_NO_AUDIO_RESERVATION=1 jackd --no-realtime -d dummy >../jack 2>&1 & echo $! >../jackd; "
            "wait) &");
        const bool is_running = eventually([] {
            jack_client_t* const client = jack_client_open("Probe", JackNoStartServer, nullptr);
            return client != nullptr && jack_client_close(client) == 0;
        });
        INFO(read("../jack"));
        REQUIRE(is_running);
    }
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio() { // NOLINT(bugprone-exception-escape)
        port.reset();
        static_cast<void>(attempt("kill -KILL $(cat ../pid); kill $(cat ../jackd)"));
        // A server stops answering well before it lets go of its name, which the next one needs.
        CHECK(eventually([&] { return attempt("kill -0 $(cat ../jackd)").status != 0; }));
    }

    void plug_in() { port.emplace(RtMidi::UNIX_JACK, "Knobs").openVirtualPort("out"); }
    /// Until it has its effect, since a port takes a moment to be connected.
    [[nodiscard]] bool sends(const std::vector<unsigned char>& bytes, const std::function<bool()>& has_effect) {
        return eventually([&] {
            port.value().sendMessage(&bytes);
            return has_effect();
        });
    }

    std::optional<RtMidiOut> port;
};

} // namespace chromalife::test
