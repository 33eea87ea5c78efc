#include "cli/mpi/mpi_link.hpp"

#include "cli/console.hpp"

#include <chrono>
#include <cstdlib>
#include <limits>
#include <thread>

namespace chromalife {
namespace {

constexpr int tag = 0;

/// Polls and yields, since MPI's own busy-waiting would take a core from the threads that compute.
void wait_for(std::vector<MPI_Request>& requests) {
    for (int is_done = 0;; std::this_thread::yield()) {
        MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_done, MPI_STATUSES_IGNORE);
        if (is_done != 0) {
            return;
        }
    }
}

/// Returns the length of the message. It polls with a backoff that adds at most an eighth to the wait.
int wait_for_message(int from) {
    using namespace std::chrono;
    const steady_clock::time_point start = steady_clock::now();
    for (;;) {
        int has_come = 0;
        MPI_Status status{};
        MPI_Iprobe(from, tag, MPI_COMM_WORLD, &has_come, &status);
        if (has_come != 0) {
            int length = 0;
            MPI_Get_count(&status, MPI_BYTE, &length);
            return length;
        }
        const nanoseconds waited = steady_clock::now() - start;
        waited < 100us ? std::this_thread::yield()
                       : std::this_thread::sleep_for(std::min<nanoseconds>(waited / 8, 2ms));
    }
}

} // namespace

MpiLink::MpiLink() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) {
        abort("this MPI was built without threads, and MPI_THREAD_SERIALIZED is needed");
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &processes_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank_);
    MPI_Comm_size(machine, &local_processes_);
    MPI_Comm_free(&machine);
}

MpiLink::~MpiLink() {
    MPI_Finalize();
}

void MpiLink::wait_for_all() {
    MPI_Barrier(MPI_COMM_WORLD);
}

void MpiLink::send(int to, std::string message) {
    if (message.size() > std::numeric_limits<int>::max()) {
        abort("a halo takes over 2 GiB, which MPI cannot send; make the world narrower and longer");
    }
    const std::string& kept = messages_.emplace_back(std::move(message));
    MPI_Isend(kept.data(), static_cast<int>(kept.size()), MPI_BYTE, to, tag, MPI_COMM_WORLD, &requests_.emplace_back());
}

void MpiLink::flush() {
    wait_for(requests_);
    requests_.clear();
    messages_.clear();
}

std::string MpiLink::receive(int from) {
    const int length = wait_for_message(from);
    std::string message(length, '\0');
    std::vector<MPI_Request> request(1);
    MPI_Irecv(message.data(), length, MPI_BYTE, from, tag, MPI_COMM_WORLD, request.data());
    wait_for(request);
    return message;
}

void MpiLink::abort(const std::string& reason) {
    cli::print_notice(reason);
    std::_Exit(1); // The launcher then ends the others. Unlike MPI_Abort(), it is safe beside a thread that is in MPI.
}

} // namespace chromalife
