#include "core/learn/task.hpp"

#include <cmath>

#include "core/learn/column_states.hpp"
#include "core/limits.hpp"
#include "core/text/unicode.hpp"

namespace forkwise::network_learner {
namespace {

using Outcome = std::expected<void, Message>;

std::unexpected<Message> past_limit(Msg id, std::size_t limit, const std::string& name = "") {
  return std::unexpected(Message{id, {{"limit", format_count(limit)}, {"name", name}}});
}

Outcome check_options(const Records& records, const NetworkLearning& options) {
  if (records.rows == 0) return std::unexpected(Message{Msg::no_rows_for_network});
  if (std::isnan(options.prior_rows) || options.prior_rows < 0 || options.prior_rows > limits::prior_rows)
    return past_limit(Msg::prior_rows_out_of_range, limits::prior_rows);
  if (options.score == Score::bdeu && options.prior_rows < 1e-6)
    return std::unexpected(Message{Msg::bdeu_needs_prior});
  if (options.score == Score::bdeu && options.search == Search::mi_mdl)
    return std::unexpected(Message{Msg::mi_mdl_needs_bic});
  if (options.bins < 2 || options.bins > limits::learned_states)
    return past_limit(Msg::ranges_out_of_range, limits::learned_states);
  if (options.resamples > limits::resamples) return past_limit(Msg::resamples_too_many, limits::resamples);
  if (options.hidden.size() > limits::hidden_nodes)
    return past_limit(Msg::hidden_nodes_too_many, limits::hidden_nodes);
  if (options.known && options.known->decides() && options.search != Search::given)
    return std::unexpected(Message{Msg::search_with_decisions});
  return {};
}

Opinion opinion_of(const Nodes& nodes, const NetworkNode& node) {
  Opinion opinion{.parents = node.parents};
  if (!node.is_random()) return opinion;
  opinion.table = expanded(nodes, node, node.table->numbers).value_or(std::vector<double>());
  for (std::size_t first = 0; first < opinion.table.size(); first += node.states.size()) {
    const std::span<double> row(&opinion.table[first], node.states.size());
    double total = 0;
    for (const double entry : row) total += entry;
    const bool is_distribution = std::abs(total - 1) < 1e-3 && std::ranges::min(row) >= 0;
    for (double& entry : row) entry = is_distribution ? entry / total : 0;
  }
  return opinion;
}

class TaskMaker {
 public:
  TaskMaker(const Records& records, const NetworkLearning& options, Progress progress)
      : records_(records), options_(options), progress_(progress), is_taken_(records.columns.size()) {}

  std::expected<LearningTask, Message> make() && {
    return check_options(records_, options_)
        .and_then([&] { return check_size(); })
        .and_then([&] { return add_known(); })
        .and_then([&] { return add_columns(); })
        .and_then([&] { return add_hidden(); })
        .and_then([&] { return finish(); })
        .transform([&] { return std::move(task_); });
  }

 private:
  [[nodiscard]] bool keeps_known_nodes() const { return options_.known && options_.search == Search::given; }

  [[nodiscard]] Outcome check_size() const {
    const auto columns = static_cast<std::size_t>(std::ranges::count_if(
        records_.columns, [](const Column& column) { return column.type != ColumnType::left_out; }));
    const std::size_t nodes =
        std::max<std::size_t>(keeps_known_nodes() ? 0 : columns, options_.known ? options_.known->size() : 0);
    if (options_.search != Search::given && nodes > limits::searched_nodes)
      return past_limit(Msg::columns_too_many_to_search, limits::searched_nodes);
    if (static_cast<double>(nodes + options_.hidden.size()) * static_cast<double>(records_.rows) >
        limits::learned_cells)
      return past_limit(Msg::cells_too_many_for_network, limits::learned_cells);
    return {};
  }

  [[nodiscard]] bool goes_on() const {
    return progress_.reach(
        std::min(1.0, static_cast<double>(task_.nodes.size()) / static_cast<double>(is_taken_.size() + 1)));
  }

  void add(NetworkNode node, std::vector<Code> codes, Opinion opinion = {}) {
    const auto missing = static_cast<std::size_t>(std::ranges::count(codes, unseen));
    if (missing == codes.size()) {
      task_.hidden.push_back(static_cast<Index>(task_.nodes.size()));
    } else {
      task_.missing_cells += missing;
      has_data_ = has_data_ || node.kind != NodeKind::utility;
    }
    task_.cases.sizes.push_back(std::max<Index>(static_cast<Index>(node.states.size()), 1));
    task_.cases.columns.push_back(std::move(codes));
    task_.prior.opinions.push_back(std::move(opinion));
    node.parents.clear();
    task_.nodes.emplace_back(std::move(node));
  }

  /// By its name, or else by its label.
  [[nodiscard]] const Column* take_column(const Network& known, const NetworkNode& node) {
    for (const std::string& name : {node.name, node.title()}) {
      const Index place = records_.find(name);
      if (place == none || is_taken_[place] || records_.columns[place].type == ColumnType::left_out) continue;
      const std::string& found = records_.columns[place].name;
      if (found != node.name && known.find(found) != none) continue;
      is_taken_[place] = true;
      return &records_.columns[place];
    }
    return nullptr;
  }

  Outcome add_known() {
    if (!options_.known) return {};
    const Nodes& nodes = *options_.known->nodes;
    std::vector<std::string> unmatched;
    std::vector<std::string> widened;
    for (const Shared<NetworkNode>& node : nodes) {
      if (!goes_on()) return std::unexpected(Message{Msg::network_learning_stopped});
      if (node->states.size() > limits::learned_states)
        return past_limit(Msg::states_too_many_to_learn, limits::learned_states, node->title());
      const Column* column = take_column(*options_.known, *node);
      std::expected<std::vector<Code>, Message> codes;
      if (node->kind == NodeKind::utility) {
        codes = std::vector<Code>(records_.rows);  // as a node with one state, it bears on nothing
      } else if (column != nullptr) {
        codes = codes_for(*column, *node, options_.words);
      } else {
        codes = std::vector(records_.rows, unseen);
        unmatched.push_back(node->title());
      }
      if (!codes) return std::unexpected(codes.error());
      if (node->is_random() && node->kind != NodeKind::chance) widened.push_back(node->title());
      add(*node, std::move(*codes), opinion_of(nodes, *node));
    }
    remark(Msg::nodes_without_columns, unmatched);
    remark(Msg::nodes_given_full_tables, widened);
    if (!has_data_) return std::unexpected(Message{Msg::no_column_matches_node});
    return {};
  }

  [[nodiscard]] bool is_in_required_arc(Index column) const {
    return std::ranges::any_of(options_.required, [&](const NamedArc& arc) {
      return records_.find(arc.from) == column || records_.find(arc.to) == column;
    });
  }

  Outcome add_columns() {
    std::vector<std::string> unused;
    std::vector<std::string> empty;
    std::vector<std::string> cut;
    std::vector<std::string> pooled;
    for (Index place = 0; place < records_.columns.size(); ++place) {
      const Column& column = records_.columns[place];
      if (is_taken_[place] || column.type == ColumnType::left_out) continue;
      if (!goes_on()) return std::unexpected(Message{Msg::network_learning_stopped});
      if (keeps_known_nodes() && !is_in_required_arc(place)) {
        unused.push_back(column.name);
        continue;
      }
      ColumnStates states = states_of(column, options_.bins, options_.words);
      if (states.is_cut) cut.push_back(column.name);
      if (states.is_pooled) pooled.push_back(column.name);
      if (states.names.empty()) {
        empty.push_back(column.name);
      } else {
        add({.name = column.name, .states = std::move(states.names)}, std::move(states.codes));
      }
    }
    remark(Msg::columns_not_in_network, unused);
    remark(Msg::columns_without_values, empty);
    remark(Msg::columns_cut_into_ranges, cut);
    remark(Msg::columns_with_pooled_labels, pooled);
    if (!has_data_) return std::unexpected(Message{Msg::no_columns_for_network});
    return {};
  }

  Outcome add_hidden() {
    for (const HiddenNode& hidden : options_.hidden) {
      NetworkNode node{.name = std::string(trimmed(hidden.name))};
      if (node.name.empty() ||
          std::ranges::any_of(task_.nodes, [&](const auto& other) { return other->name == node.name; }))
        return std::unexpected(Message{Msg::hidden_name_taken, {{"name", hidden.name}}});
      if (hidden.states < 2 || hidden.states > limits::learned_states)
        return past_limit(Msg::hidden_states_out_of_range, limits::learned_states, hidden.name);
      for (Index state = 1; state <= hidden.states; ++state)
        node.states.push_back(options_.words(Msg::hidden_state, {{"number", format_count(state)}}));
      add(std::move(node), std::vector(records_.rows, unseen));
    }
    return {};
  }

  Outcome finish() {
    task_.prior.rows = options_.prior_rows;
    task_.cases.weights.assign(records_.rows, 1);
    task_.cases = grouped(task_.cases);
    return set_arcs(task_, options_);
  }

  void remark(Msg id, std::span<const std::string> names) {
    if (!names.empty()) task_.remarks.push_back({id, {{"names", options_.words.list(names)}}});
  }

  const Records& records_;
  const NetworkLearning& options_;
  Progress progress_;
  std::vector<bool> is_taken_;  // by column
  bool has_data_ = false;
  LearningTask task_;
};

}  // namespace

std::expected<LearningTask, Message> task_of(const Records& records, const NetworkLearning& options,
                                             Progress progress) {
  return TaskMaker(records, options, progress).make();
}

}  // namespace forkwise::network_learner
