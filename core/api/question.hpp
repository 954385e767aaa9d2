// What a request may ask of a workbook's networks and classifiers.
#pragma once

#include <map>

#include "core/network/names.hpp"
#include "core/workbook/workbook.hpp"

namespace forkwise {

struct Observation {
  std::string node;
  std::string state;  // with no likelihoods either, it takes back a saved finding
  std::vector<double> likelihoods;
};

struct Question {
  std::vector<Observation> evidence;  // besides the findings that were saved
  std::optional<Observation> target;  // its first state, if none is named
  std::optional<Method> method;
  std::optional<Index> draws;
  bool explains = false;
};

class Asker {
 public:
  /// A node that is named must be in at least one network, or be a classifier's attribute, and is taken to be
  /// meant in each that has it.
  [[nodiscard]] std::expected<Workbook, Message> asked(Workbook workbook, const Question& question);

 private:
  std::map<Id, NodeNames> names_;  // a Book's nodes never change
};

}  // namespace forkwise
