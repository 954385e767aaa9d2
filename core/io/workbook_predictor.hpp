// A learned classifier in a workbook. docs/classifier-methods.md gives the layout.
#pragma once

#include "core/classify/predictor.hpp"

namespace forkwise {

class JsonObject;
class JsonText;

/// As the members of an object that is open.
void write_predictor(JsonText& json, const Predictor& predictor);

/// The object must hold nothing else. Throws a Refusal.
[[nodiscard]] Predictor read_predictor(const JsonObject& object);

}  // namespace forkwise
