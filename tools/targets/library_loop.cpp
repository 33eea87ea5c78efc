// Prints the seconds that some calls of advance(1) take from C++, for python_targets.py to compare with.
#include <chromalife/simulation.hpp>

#include <chrono>
#include <cstdio>
#include <string>

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::fputs("usage: chromalife-library-loop ENGINE CALLS\n", stderr);
        return 2;
    }
    chromalife::Simulation life({{"size", 512}, {"seed", 1}, {"engine", argv[1]}});
    life.advance(100);
    const auto start = std::chrono::steady_clock::now();
    for (int left = std::stoi(argv[2]); left > 0; --left) {
        life.advance(1);
    }
    std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
