#pragma once

#include "simulation/spread/link.hpp"

#include <mpi.h>

#include <deque>
#include <vector>

namespace chromalife {

/// MPI, from its start to its end, for all processes of the job. MPI itself ends them all on any failure.
class MpiLink final : public spread::Link {
public:
    MpiLink();
    MpiLink(const MpiLink&) = delete;
    MpiLink& operator=(const MpiLink&) = delete;
    ~MpiLink() override;

    [[nodiscard]] int rank() const override { return rank_; }
    [[nodiscard]] int processes() const override { return processes_; }
    /// The same among the processes on this machine.
    [[nodiscard]] int local_rank() const { return local_rank_; }
    [[nodiscard]] int local_processes() const { return local_processes_; }
    /// Returns once all processes have called it.
    void wait_for_all();

    void send(int to, std::string message) override;
    void flush() override;
    [[nodiscard]] std::string receive(int from) override;
    void abort(const std::string& reason) override;

private:
    int rank_ = 0;
    int processes_ = 1;
    int local_rank_ = 0;
    int local_processes_ = 1;
    /// The messages that are being sent. Their addresses must not change until then.
    std::deque<std::string> messages_;
    std::vector<MPI_Request> requests_;
};

} // namespace chromalife
