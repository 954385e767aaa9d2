// What the requests about records over time share.
#pragma once

#include "core/api/records_desk.hpp"
#include "core/forecast/panel.hpp"

namespace forkwise {

/// The records are the desk's.
struct DeskPanel {
  const Records* records = nullptr;
  Panel panel;
};

/// `hints` are for what the request leaves open.
[[nodiscard]] Reply<DeskPanel> panel_from(RecordsDesk& desk, const RecordsRequest& request, PanelHints hints,
                                          Progress progress);

/// Adds the workbook, with the model in place of its first, and the report as a file if the request gives a
/// format.
[[nodiscard]] Reply<RecordsReply> with_fitted_model(RecordsReply reply, Workbook workbook, Markov markov,
                                                    const Records& records, const RecordsRequest& request);

}  // namespace forkwise
