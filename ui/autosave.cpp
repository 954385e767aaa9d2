#include "ui/autosave.hpp"

#include "core/io/workbook_file.hpp"

namespace forkwise::ui {
namespace {

/// About the number of cells, which is what writing takes its time over.
std::size_t size_of(const Workbook& workbook) {
  std::size_t size = workbook.records->text.size() / 64;  // text is copied faster than numbers are spelled
  for (const Model& model : workbook.models) {
    if (const auto* tree = model.as<Tree>()) size += 3 * tree->nodes.size();
    if (const auto* table = model.as<Table>()) size += table->actions.size() * table->states.size();
    if (const auto* markov = model.as<Markov>()) size += markov->states.size() * markov->states.size();
    if (const auto* network = model.as<Network>())
      size += (4 * std::size_t{network->size()}) + entries_of(*network->nodes);
    if (const auto* classifier = model.as<Classifier>()) {
      for (const TrackRecord& record : classifier->learned->records)
        size += record.forecasts.shares.all().size();
    }
    if (const auto* risks = model.as<Register>())
      size += risks->causes.size() * (4 + risks->extra_columns.size());
  }
  return size;
}

}  // namespace

std::optional<double> Autosave::update(const Session& session, bool at_once) {
  constexpr std::size_t small = 5000;
  constexpr double pause = 600;
  if (session.revision() == kept_revision_) return std::nullopt;
  Platform& platform = session.ui.platform;
  const Workbook& workbook = session.history().now();
  if (std::exchange(seen_revision_, session.revision()) != session.revision())
    changed_at_ = platform.milliseconds();
  if (!at_once) {
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return std::nullopt;  // letting go brings a frame
    const double wait = changed_at_ + pause - platform.milliseconds();
    if (wait > 0 && size_of(workbook) > small) return wait;
  }
  kept_revision_ = session.revision();
  ++unanswered_;
  platform.keep(
      workbook.title.empty() && !workbook.models.empty() ? workbook.models.front().name : workbook.title,
      write_workbook(workbook));
  return std::nullopt;
}

void Autosave::confirm(bool succeeded) {
  unanswered_ = std::max(0, unanswered_ - 1);
  last_ = succeeded ? State::kept : State::failed;
}

Autosave::State Autosave::state(const Session& session) const {
  const bool is_behind = unanswered_ > 0 || session.revision() != kept_revision_;
  return is_behind && last_ != State::failed ? State::keeping : last_;
}

bool Autosave::is_at_risk(const Session& session) const {
  return state(session) == State::failed && session.revision() != filed_revision_;
}

}  // namespace forkwise::ui
