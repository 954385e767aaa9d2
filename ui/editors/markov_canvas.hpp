// A Markov model's state diagram, edited in place.
#pragma once

#include "core/scene/markov_diagram.hpp"
#include "ui/session.hpp"

namespace forkwise::ui {

class MarkovCanvas {
 public:
  explicit MarkovCanvas(Session& session) : session_(session), ui_(session.ui) {}

  /// Cuts its room from the top of `rest`. Returns whether it has the focus.
  bool draw(Box& rest, MarkovMoment moment);

  /// Those on the selected state or arrow.
  [[nodiscard]] Commands commands();

 private:
  [[nodiscard]] const Result& result() const { return *session_.result(); }
  [[nodiscard]] const Markov& markov() const { return *result().model.as<Markov>(); }
  [[nodiscard]] std::string name_of(DiagramPart part) const;
  [[nodiscard]] Ref ref_of(DiagramPart part) const;
  [[nodiscard]] Box box_of(DiagramPart part) const;
  [[nodiscard]] Box handle_of(Index state) const;
  [[nodiscard]] DiagramPart part_at(Point point) const;
  [[nodiscard]] std::vector<DiagramPart> parts() const;
  [[nodiscard]] ImGuiID id_of_part(DiagramPart part) const { return id_within(id_, {3, part.from, part.to}); }

  void select(DiagramPart part, bool edits = false);
  void grant_visit();
  void update(float width);
  void follow_pointer(const Response& response);
  void follow_keys();
  void choose_target();
  void paint_halo(bool is_focused) const;
  void paint_marks(const Response& response);
  void describe_parts(MarkovMoment moment);
  void edit_in_place();

  Session& session_;
  Ui& ui_;
  ImGuiID id_ = 0;
  Box room_;
  StateChart chart_;
  StateLayout layout_;
  DiagramPart selected_{0};
  DiagramPart hovered_;
  Index center_ = 0;           // of a large model, the state whose neighbors are shown
  Index dragged_from_ = none;  // while an arrow is being drawn
  bool has_moved_ = false;
  bool wants_edit_ = false;
  bool reveals_ = false;
};

}  // namespace forkwise::ui
