#pragma once

#include "cli/arguments.hpp"
#include "simulation/film/schedule.hpp"

namespace chromalife::cli {

/// Throws an InputError for flags that do not go together.
[[nodiscard]] film::Options film_options(const Arguments& arguments);

/// Throws an InputError if the run has no length, or would not give the film that its flags ask for.
void check_film(const Arguments& arguments, const ResolvedScene& scene, const film::Schedule& schedule,
                bool takes_pictures);

} // namespace chromalife::cli
