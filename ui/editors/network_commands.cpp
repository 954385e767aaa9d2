#include "core/convert/network_to_tree.hpp"
#include "core/network/edit.hpp"
#include "core/network/retable.hpp"
#include "core/report/network_words.hpp"
#include "ui/editors/editor.hpp"
#include "ui/editors/network_state.hpp"

namespace forkwise::ui {
namespace {

/// A command that opens a list to choose from. A long list can be searched.
Command chooser(Ui& ui, Msg label, const Box& anchor, bool enabled, std::function<Commands()> items) {
  constexpr std::size_t longest_menu = 14;
  return {.id = label,
          .run =
              [&ui, anchor, items = std::move(items)] {
                Commands list = items();
                list.size() > longest_menu ? ui.menu.open_palette(std::move(list))
                                           : ui.menu.open(std::move(list), anchor);
              },
          .enabled = enabled};
}

Commands for_nodes(const Network& network, std::span<const Index> nodes,
                   const std::function<void(Index)>& act) {
  Commands items;
  for (const Index node : nodes)
    items.push_back({.run = [act, node] { act(node); }, .label = network[node].title()});
  return items;
}

Commands for_states(NetworkState& state, Field field, Index chosen) {
  Commands items;
  for (Index place = 0; const std::string& name : state.network()[state.selected].states) {
    items.push_back(
        {.run = state.session.editing(SetOption{state.ref(field, state.selected), static_cast<int>(place)}),
         .checked = place == chosen,
         .label = name});
    ++place;
  }
  return items;
}

void reverse(NetworkState& state, Index from, Index to) {
  Session& session = state.session;
  const auto is_in_table = [](const Problem& problem) { return problem.at.field == Field::net_entry; };
  if (std::ranges::any_of(session.result()->problems, is_in_table))
    return session.complain(session.ui.words(Msg::reversal_needs_answer));
  if (!session.replace(with_arc_reversed(*state.solved().plan, state.solved().slots, from, to))) return;
  session.inform(session.ui.words(Msg::arc_reversed));
  state.select(from, false);
}

Message rows_kept(const Network& network, Msg sentence, Index from, Index to) {
  return {sentence,
          {{"child", network[to].title()},
           {"parent", network[from].title()},
           {"state", network[from].states.at(0)}}};
}

/// Whether losing a parent would lose anything that was typed.
bool has_typed_rows(const Network& network, Index node) {
  const NetworkNode& own = network[node];
  return own.kind != NodeKind::noisy && *own.table != fresh_table(*network.nodes, own);
}

void remove_arc(NetworkState& state, Index from, Index to) {
  state.session.edit(Remove{state.ref(Field::net_arc, to, from)});
  if (has_typed_rows(state.network(), to))
    state.session.inform(state.session.ui.words(rows_kept(state.network(), Msg::rows_kept, from, to)));
}

void remove_node(NetworkState& state, Index node) {
  const Network& network = state.network();
  const Words& words = state.session.ui.words;
  std::string text = words(Msg::node_deleted, {{"node", network[node].title()}});
  if (std::ranges::any_of(children_of(*network.nodes)[node],
                          [&](Index child) { return has_typed_rows(network, child); }))
    text += " " + words(rows_kept(network, Msg::rows_kept_in_children, node, node));
  state.session.edit(Remove{state.ref(Field::net_node, node)});
  state.session.inform(text);
  state.select(none);
}

void set_kind(NetworkState& state, NodeKind kind) {
  Session& session = state.session;
  const auto changed = with_kind(*state.solved().plan, state.solved().slots, state.selected, kind);
  if (session.replace(changed.transform([](const KindChange& each) { return each.network; })) &&
      !changed->is_exact)
    session.inform(session.ui.words(Msg::kind_lossy, {{"node", state.network()[state.selected].title()}}));
}

void duplicate(NetworkState& state, Index node) {
  auto grown = with_duplicate(state.network(), node);
  if (grown && !grown->positions.empty()) grown->positions.back() = state.free_spot(grown->positions[node]);
  if (state.session.replace(std::move(grown))) state.name_when_there(state.network().size());
}

Commands arc_commands(NetworkState& state, const Box& anchor) {
  Ui& ui = state.session.ui;
  const Index node = state.selected;
  const std::vector<Index>& parents = state.network()[node].parents;
  const auto could_be_parents = [&state, node] {
    const Network& network = state.network();
    std::vector<Index> others;
    for (Index other = 0; other < network.size(); ++other) {
      if (other != node && network[other].kind != NodeKind::utility &&
          !std::ranges::contains(network[node].parents, other))
        others.push_back(other);
    }
    return for_nodes(network, others, [&state, node](Index from) {
      state.try_edit(Insert{state.ref(Field::net_arc, node, from)});
    });
  };
  return {chooser(ui, Msg::add_parent, anchor, state.network().size() > parents.size() + 1, could_be_parents),
          chooser(ui, Msg::remove_parent, anchor, !parents.empty(),
                  [&state, node, parents] {
                    return for_nodes(state.network(), parents,
                                     [&state, node](Index from) { remove_arc(state, from, node); });
                  }),
          chooser(ui, Msg::reverse_parent, anchor, !parents.empty() && state.network()[node].is_random(),
                  [&state, node, parents] {
                    return for_nodes(state.network(), parents,
                                     [&state, node](Index from) { reverse(state, from, node); });
                  })};
}

Commands finding_commands(NetworkState& state, const Box& anchor) {
  Session& session = state.session;
  const Network& network = state.network();
  const Index node = state.selected;
  const bool is_random = network[node].is_random();
  const bool is_asked = network.asked() == node;
  const auto enter_soft = [&session, first = state.ref(Field::net_likelihood, node),
                           is_soft = network.finding(node) != nullptr && network.observed(node) == none] {
    if (!is_soft) session.edit(SetText{first, "1"});
    session.visit(first, true);
  };
  return {
      chooser(
          session.ui, is_random ? Msg::observe : Msg::fix_decision, anchor, !network[node].states.empty(),
          [&state, node] { return for_states(state, Field::net_finding, state.network().observed(node)); }),
      {.id = Msg::enter_soft, .run = enter_soft, .enabled = is_random},
      {.id = Msg::take_back,
       .run = session.editing(SetOption{state.ref(Field::net_finding, node), -1}),
       .enabled = network.finding(node) != nullptr},
      chooser(session.ui, Msg::ask_about, anchor, is_random && !network.decides(),
              [&state, chosen = is_asked ? network.asked_state() : none] {
                return for_states(state, Field::net_target, chosen);
              })};
}

Commands method_commands(NetworkState& state) {
  const Network& network = state.network();
  Session& session = state.session;
  Commands commands;
  for (int method = 0; const Msg label : {Msg::method_exact, Msg::method_sampling, Msg::method_passing}) {
    commands.push_back({.id = label,
                        .run = session.editing(SetOption{state.ref(Field::net_method, 0), method}),
                        .checked = network.method == static_cast<Method>(method)});
    ++method;
  }
  for (const int draws : {10'000, 100'000, 1'000'000}) {
    if (network.method != Method::sampling) break;
    commands.push_back(
        {.id = Msg::with_draws,
         .run = session.editing(SetOption{state.ref(Field::net_draws, 0), draws}),
         .checked = std::cmp_equal(network.draws, draws),
         .label = session.ui.words(Msg::with_draws, {{"count", session.ui.words.count(draws)}})});
  }
  return commands;
}

}  // namespace

Commands kind_commands(NetworkState& state) {
  Commands commands;
  NetworkNode sample{.states = state.network()[state.selected].states};
  for (int kind = 0; kind <= static_cast<int>(NodeKind::utility); ++kind) {
    sample.kind = static_cast<NodeKind>(kind);
    commands.push_back({.id = kind_name(sample),
                        .run = [&state, kind] { set_kind(state, static_cast<NodeKind>(kind)); },
                        .checked = sample.kind == state.network()[state.selected].kind});
  }
  return commands;
}

Commands selection_commands(NetworkState& state, const Box& anchor) {
  if (state.selected == none) return {};
  Session& session = state.session;
  const Index node = state.selected;
  const bool has_keys = session.ui.focus == state.canvas_id;
  if (const Index from = state.arc_from; from != none) {
    return {{.id = Msg::reverse_arc,
             .icon = Icon::arrow_down_up,
             .run = [&state, from, node] { reverse(state, from, node); }},
            {.id = Msg::delete_arc,
             .icon = Icon::trash_2,
             .key = {ImGuiKey_Delete},
             .run = [&state, from, node] { remove_arc(state, from, node); },
             .key_is_live = has_keys}};
  }
  Commands commands = finding_commands(state, anchor);
  append(commands, {{.id = Msg::add_child,
                     .icon = Icon::plus,
                     .key = ctrl(ImGuiKey_Enter),
                     .run = [&state, node] { state.add_node(NodeKind::chance, node); },
                     .enabled = state.network()[node].kind != NodeKind::utility,
                     .key_is_live = has_keys}});
  std::ranges::move(arc_commands(state, anchor), std::back_inserter(commands));
  const Ref first =
      state.ref(state.network()[node].kind == NodeKind::decision ? Field::net_state : Field::net_entry, node);
  append(commands, {{.id = Msg::edit_table,
                     .icon = Icon::table_2,
                     .key = {ImGuiKey_Enter},
                     .run = [&session, first] { session.visit(first); },
                     .key_is_live = has_keys},
                    {.id = Msg::duplicate_node,
                     .icon = Icon::copy,
                     .key = ctrl(ImGuiKey_D),
                     .run = [&state, node] { duplicate(state, node); },
                     .key_is_live = has_keys},
                    {.id = Msg::rename,
                     .icon = Icon::pencil,
                     .key = {ImGuiKey_F2},
                     .run = [&state] { state.wants_name = true; },
                     .key_is_live = has_keys},
                    {.id = Msg::delete_node,
                     .icon = Icon::trash_2,
                     .key = {ImGuiKey_Delete},
                     .run = [&state, node] { remove_node(state, node); },
                     .key_is_live = has_keys}});
  return commands;
}

Commands adding_commands(NetworkState& state) {
  const auto adds = [&state](NodeKind kind) { return [&state, kind] { state.add_node(kind); }; };
  return {{Msg::add_chance_node, Icon::circle, alt(ImGuiKey_C), adds(NodeKind::chance)},
          {Msg::add_decision_node, Icon::square, alt(ImGuiKey_D), adds(NodeKind::decision)},
          {Msg::add_utility_node, Icon::diamond, alt(ImGuiKey_P), adds(NodeKind::utility)}};
}

Commands network_commands(NetworkState& state) {
  Session& session = state.session;
  const Network& network = state.network();
  const auto change = [&state](void (*how)(Network&)) {
    return [&state, how] {
      Network changed = state.network();
      how(changed);
      state.session.replace(std::expected<Network, Message>(std::move(changed)));
    };
  };
  Commands commands{{.id = Msg::clear_findings,
                     .icon = Icon::eye_off,
                     .run = change([](Network& each) { each.findings.clear(); }),
                     .enabled = !network.findings.empty()},
                    {.id = Msg::tidy_up,
                     .icon = Icon::network,
                     .run = [&state, tidy = change([](Network& each) { each.positions.clear(); })] {
                       tidy();
                       state.fit();
                     }}};
  if (!network.decides()) {
    append(commands, method_commands(state));
    return commands;
  }
  Commands goals = goal_commands(session, network.objective);
  std::erase_if(goals, [](const Command& each) { return each.id == Msg::weigh_effects; });
  append(commands, std::move(goals));
  append(commands,
         {{.id = Msg::make_tree,
           .icon = Icon::git_fork,
           .run = [&state] { add_tree(state.session, to_tree(*state.solved().plan, state.solved().slots)); },
           .enabled = state.solved().solution->is_solved()}});
  return commands;
}

}  // namespace forkwise::ui
