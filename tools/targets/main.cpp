// Measures the targets that the project holds itself to, each a ratio within one run.
// Usage: build/chromalife-targets [TEXT], which measures those whose names contain TEXT.

#include "targets/scorecard.hpp"

int main(int argc, char** argv) try {
    chromalife::targets::Scorecard card(argc > 1 ? argv[1] : "");
    check_speed(card);
    check_sleep(card);
    check_lenia(card);
    check_programs(card);
    check_census(card);
    check_window(card);
#ifdef __linux__
    check_live(card);
#endif
    return card.all_met() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
