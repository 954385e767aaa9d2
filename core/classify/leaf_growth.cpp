// Growing a tree whose leaves are Bayes models.
#include <deque>

#include "core/classify/learners.hpp"

namespace forkwise {

std::vector<AnswerPart> parts_by(Training& training, LessonRows rows, const SplitTest& question) {
  const AttributeValues values = training.values[question.attribute];
  std::vector<AnswerPart> parts(question.states + 1);
  for (Index state = 0; state < parts.size(); ++state) parts[state].state = state;
  for (Index place = 0; place < rows.size(); ++place)
    parts[question.answer(values[rows[place]])].places.push_back(place);
  training.meter.spend(rows.size() + parts.size(), 6);
  std::erase_if(parts, [](const AnswerPart& part) { return part.places.empty(); });
  return parts;
}

std::vector<Index> rows_at(LessonRows rows, std::span<const Index> places) {
  std::vector<Index> found(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) found[i] = rows[places[i]];
  return found;
}

ClassTree grow_leaves(Training& training, LessonRows rows, const LeafGrowth& growth) {
  ClassTree tree;
  std::size_t entries = tree.nodes.emplace_back(growth.fit(rows)).entries();
  std::deque<std::vector<Index>> waiting;  // the rows of each node from `place` on
  waiting.emplace_back(rows.begin(), rows.end());
  for (Index place = 0; !waiting.empty() && !training.meter.is_spent(); ++place) {
    const std::vector<Index> own = std::move(waiting.front());
    waiting.pop_front();
    std::optional<SplitTest> question = growth.divide(own, tree.nodes[place]);
    if (!question) continue;
    const std::vector<AnswerPart> parts = parts_by(training, own, *question);
    std::vector<ClassNode> children;
    ClassNode fork{tree.nodes[place].weights,
                   tree.nodes[place].parent,
                   tree.nodes[place].state,
                   std::move(*question),
                   static_cast<Index>(tree.nodes.size()),
                   static_cast<Index>(parts.size())};
    std::size_t grown = entries + fork.entries() - tree.nodes[place].entries();
    for (const AnswerPart& part : parts) {
      if (grown > limits::predictor_entries / 2 || training.meter.is_stopped()) break;
      ClassNode& child = children.emplace_back(growth.fit(rows_at(own, part.places)));
      child.parent = place;
      child.state = part.state;
      grown += child.entries();
    }
    if (parts.size() < 2 || children.size() < parts.size() || grown > limits::predictor_entries) continue;
    entries = grown;
    tree.nodes[place] = std::move(fork);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      tree.nodes.push_back(std::move(children[i]));
      waiting.push_back(rows_at(own, parts[i].places));
    }
  }
  return tree;
}

}  // namespace forkwise
