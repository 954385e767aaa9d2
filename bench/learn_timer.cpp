// Times the learning of a network from records that are already read: forkwise-bench-learn FILE SEARCH RUNS
// Prints JSON.
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>

#include "core/api/learned_network_json.hpp"
#include "core/io/json_text.hpp"
#include "core/io/records_file.hpp"

namespace forkwise {
namespace {

int time_learning(const char* path, Search search, int runs) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const auto records = read_records(bytes.view(), path);
  std::vector<double> times;
  const auto learned = records.and_then([&](const Records& read) {
    std::expected<LearnedNetwork, Message> last;
    for (int run = 0; run < runs && last; ++run) {
      const auto start = std::chrono::steady_clock::now();
      last = learn_network(read, {.search = search});
      times.push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return last;
  });
  if (!learned) {
    std::cerr << path << ": " << Words{}(learned.error()) << '\n';
    return 1;
  }
  JsonText list;
  list.numbers(times);
  std::cout << R"({"ms": )" << std::move(list).finish() << R"(, "learned": )" << to_json(*learned) << "}\n";
  return 0;
}

}  // namespace
}  // namespace forkwise

int main(int argc, char** argv) {
  try {
    for (std::size_t search = 0; argc == 4 && search < forkwise::search_names.size(); ++search) {
      if (forkwise::search_names[search] == argv[2])
        return forkwise::time_learning(argv[1], static_cast<forkwise::Search>(search), std::stoi(argv[3]));
    }
    std::cerr << "usage: forkwise-bench-learn FILE SEARCH RUNS\n";
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "forkwise-bench-learn: " << error.what() << '\n';
    return 1;
  }
}
