// Catch2 version 3 brings its own main().
#define CATCH_CONFIG_MAIN
#include "support/catch.hpp"
