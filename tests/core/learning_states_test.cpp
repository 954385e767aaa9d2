// How columns become the states of a learned network's nodes.
#include <cmath>

#include "core/limits.hpp"
#include "tests/core/learning_support.hpp"

namespace forkwise {
namespace {

Records one_number_column(std::vector<double> numbers) {
  return {.rows = numbers.size(),
          .columns = {{.name = "A", .type = ColumnType::number, .numbers = std::move(numbers)}}};
}

TEST_CASE("Few numbers are states, and many are cut at round numbers into ranges of about equal count") {
  using Names = std::vector<std::string>;
  const auto node_for = [](const std::vector<double>& numbers) {
    return must(learn_network(one_number_column(numbers), {.prior_rows = 0})).network[0];
  };
  CHECK(node_for({5, 1, withheld, 2.5, 1, -0.0}).states == Names{"0", "1", "2.5", "5"});
  std::vector<double> numbers;
  for (int i = 0; i < 400; ++i) numbers.push_back(i + 1.37);
  const NetworkNode even = node_for(numbers);
  CHECK(even.states == Names{"under 100", "100 to under 200", "200 to under 300", "300 or more"});
  CHECK(even.table->numbers[0] == near(99.0 / 400));

  // A learned network's ranges read other records.
  const NetworkLearning again{
      .search = Search::given, .prior_rows = 0, .known = Network{.nodes = Nodes{even}}};
  CHECK(must(learn_network(one_number_column({-5, 100, 199, 1e9}), again)).network[0].table->numbers ==
        std::vector{0.25, 0.5, 0.0, 0.25});

  numbers.resize(2000, 0);
  const NetworkNode mostly_zero = node_for(numbers);
  CHECK(mostly_zero.states.size() == 4);
  CHECK(std::abs(mostly_zero.table->numbers[0] - 0.8) < 0.025);
}

TEST_CASE("Left-out and empty columns are ignored, and the rarest of very many labels are pooled") {
  Records records = spelled_records({{"00?0", 500}, {"10?0", 500}});
  records.columns[0].type = ColumnType::left_out;
  Column& many = records.columns[3];
  many.labels.clear();
  for (Index label = 0; label < 400; ++label) many.labels.push_back("n" + std::to_string(label));
  for (Index row = 0; row < 1000; ++row) many.codes[row] = std::min(row, Index{399});
  const auto learned = must(learn_network(records, {.prior_rows = 0}));
  REQUIRE(learned.network.size() == 2);
  const NetworkNode& pooled = learned.network[1];
  REQUIRE(pooled.states.size() == limits::learned_states);
  CHECK(pooled.states[248] == "n399");
  CHECK(pooled.table->numbers.back() == near((400 - 249) / 1000.0));
  CHECK(learned.remarks.at(0).id == Msg::columns_without_values);
  CHECK(learned.remarks.at(1).id == Msg::columns_with_pooled_labels);
  const Workbook workbook = must(read_workbook(write_workbook(book_of(learned.network)), {}));
  CHECK(network_solution(workbook).beliefs.shares[1][248] == near(0.601));
  const NetworkLearning again{.search = Search::given, .prior_rows = 0, .known = learned.network};
  CHECK(must(learn_network(records, again)).network == learned.network);
}

}  // namespace
}  // namespace forkwise
