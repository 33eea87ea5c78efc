#include "simulation/spread/process_group.hpp"

#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

#include <csignal>

namespace chromalife::spread {

ProcessGroup::~ProcessGroup() {
    for (int process = 1; process < processes(); ++process) {
        link_.send(process, message_of(Order{.kind = Order::Kind::dismiss}));
    }
    link_.flush();
}

std::vector<ProcessGroup::Answer> ProcessGroup::run(std::span<const Assignment> assignments,
                                                    const EngineRegistry& engines) {
    for (const auto& [process, order, payload] : assignments) {
        if (process != 0) {
            link_.send(process, message_of(order, payload));
        }
    }
    link_.flush();
    const auto own = std::ranges::find(assignments, 0, &Assignment::process);
    const std::string own_reply =
        own == assignments.end() ? "" : own_worker_.obey(message_of(own->order, own->payload), &engines);

    std::vector<Answer> answers;
    for (const Assignment& assignment : assignments) {
        const std::string received = assignment.process == 0 ? "" : link_.receive(assignment.process);
        std::string_view message = assignment.process == 0 ? own_reply : received;
        const auto reply = take_header<Reply>(message);
        answers.push_back({reply, std::string(message)});
        if (reply.signal != 0 && platform::pending_interrupt() == 0) {
            std::raise(reply.signal);
        }
    }
    for (std::size_t i = 0; i < answers.size(); ++i) {
        if (const auto& [reply, cause] = answers[i]; reply.outcome != Reply::Outcome::done) {
            const int process = assignments[i].process;
            const std::string text = process == 0 ? cause : fmt::format("process {}: {}", process, cause);
            reply.outcome == Reply::Outcome::refused ? throw InputError(text) : throw Error(text);
        }
    }
    return answers;
}

} // namespace chromalife::spread
