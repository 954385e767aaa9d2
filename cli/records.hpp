// The verbs that read a file of records.
#pragma once

#include <CLI/CLI.hpp>
#include "cli/options.hpp"

namespace forkwise {

void add_records_verbs(CLI::App& app, Options& options);

}  // namespace forkwise
