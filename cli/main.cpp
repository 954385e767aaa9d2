// The forkwise command: its verbs over core/api.
#include <iostream>

#include "cli/run.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {

int fail(const std::string& file, std::string_view message, int status) {
  while (!message.empty()) {
    const std::string_view line = message.substr(0, message.find('\n'));
    std::cerr << (line.starts_with("    ") ? "" : file + ": ") << on_one_line(line) << '\n';
    message.remove_prefix(std::min(message.size(), line.size() + 1));
  }
  return status;
}

}  // namespace forkwise

int main(int argc, char** argv) {
  try {
    const auto options = forkwise::parse_options(argc, argv);
    if (!options) return options.error();
    return options->verb == forkwise::Verb::records ? forkwise::run_on_records(*options)
                                                    : forkwise::run_on_workbook(*options);
  } catch (const std::exception& error) {
    std::cerr << "forkwise: " << error.what() << '\n';
    return forkwise::bad_input;
  }
}
