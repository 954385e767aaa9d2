// A result in words, tables and pictures. The screen, the terminal, HTML, SVG and CSV each only draw it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/model/problem.hpp"
#include "core/scene/scene.hpp"

namespace forkwise {

struct XyChart;

/// The answer, first and as a sentence.
struct Verdict {
  std::string title;
  std::string text;
  bool recommends = true;
};

struct Heading {
  std::string text;
  int level = 3;  // 1 for a workbook, 2 for a model or a part of its report
};

struct Paragraph {
  std::string text;
  bool is_aside = false;
};

/// Lines of arithmetic with the user's own numbers.
struct Steps {
  std::vector<std::string> lines;
};

struct Entry {
  std::string text;
  std::optional<double> number;  // at full precision, for spreadsheets; numbers are set to the right
  Ink ink = Ink::text;           // any other ink is also bold
};

struct Listing {
  std::vector<std::string> header;  // may be empty
  std::vector<std::vector<Entry>> rows;
};

struct Figure {
  std::string title;
  Listing data;  // what it shows, for those who cannot see it
  std::function<Scene(float width, const Measure&)> draw;
  bool has_heading = false;
  std::shared_ptr<const XyChart> chart;  // if that is what it draws, by which it can go between threads
};

/// A problem, worded.
struct Notice {
  std::string place;
  std::string cause;
  Problem problem;
};

using Block = std::variant<Verdict, Heading, Paragraph, Steps, Listing, Figure, Notice>;

struct Report {
  std::vector<Block> blocks;

  void add(Block block);
  void add(Report other);
};

}  // namespace forkwise
