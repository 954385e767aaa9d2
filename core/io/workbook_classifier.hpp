// A classifier in a workbook's file.
#pragma once

#include "core/classify/classifier.hpp"
#include "core/io/json_source.hpp"
#include "core/io/json_text.hpp"

namespace forkwise {

void write_classifier(JsonText& out, const Classifier& classifier);

/// Throws a Refusal.
[[nodiscard]] Classifier read_classifier(const JsonObject& model);

}  // namespace forkwise
