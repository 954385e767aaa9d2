#include "core/io/register_sheet.hpp"

#include "core/io/workbook_file.hpp"
#include "core/text/unicode.hpp"

namespace forkwise {
namespace {

// What the writer calls each use. The reader looks for these, so they are not translated.
constexpr std::array<std::string_view, rating_count + 2> headings{
    "Probability",       "Likelihood",     "Severity",     "Controllability",
    "Probability after", "Severity after", "Least cost",   "Likely cost",
    "Most cost",         "Least delay",    "Likely delay", "Most delay",
    "Response price",    "Impact left",    "Risk",         "Group"};
constexpr std::array<std::string_view, 4> result_headings{"Forkwise overall", "Forkwise rank",
                                                          "Forkwise tier", "Forkwise overall after"};

/// Lower case, with single spaces for punctuation and at both ends, so that whole words can be sought.
std::string plain_words(std::string_view heading) {
  return " " + slug(folded(heading), ' ', heading.size()) + " ";
}

bool has_any(const std::string& words, std::initializer_list<std::string_view> sought) {
  return std::ranges::any_of(sought, [&](std::string_view word) { return words.contains(word); });
}

/// How well a heading suits a use: 0 for not at all.
int suitability(const std::string& words, ColumnUse use) {
  const bool after = has_any(words, {" after ", " residual ", " post ", " mitigated ", " target "});
  const bool prose = has_any(words, {" description ", " owner ", " date ", " id ", " score ", " no ", " ref ",
                                     " number ", " status ", " response "});
  const auto rate = [&](bool wanted_after, std::initializer_list<std::string_view> best,
                        std::initializer_list<std::string_view> fair) {
    if (after != wanted_after) return 0;
    const int fit = has_any(words, best) ? 4 : 2 * static_cast<int>(has_any(words, fair));
    return fit > 0 && prose ? 1 : fit;
  };
  switch (use) {
    case ColumnUse::probability:
    case ColumnUse::probability_after:
      return rate(use != ColumnUse::probability, {" prob", "вероятност", "ймовірн", "概率"},
                  {" likelihood ", " chance ", " p ", " l "});
    case ColumnUse::severity:
    case ColumnUse::severity_after:
      return rate(use != ColumnUse::severity, {" severity ", " impact ", "влияни", "вплив", "严重"},
                  {" consequence", " i ", " s "});
    case ColumnUse::controllability: return rate(false, {" controllability "}, {});
    case ColumnUse::group: return rate(false, {" group "}, {});
    case ColumnUse::name:
      if (words == " risk " || words == " риск " || words == " ризик " || words == " 风险 ") return 6;
      if (!prose && has_any(words, {" title ", " name "})) return 5;
      if (has_any(words, {" description ", " statement "})) return words.contains(" risk ") ? 4 : 3;
      return rate(false, {}, {" risk", " cause ", " threat ", " event ", " hazard "});
    default: return 0;
  }
}

/// Which cost, delay or price a heading names, if any.
ColumnUse amount_named(const std::string& words) {
  const bool is_cost = has_any(words, {" cost", " price "});
  if (words == " impact left ") return ColumnUse::impact_after;
  if (is_cost && has_any(words, {" mitigation ", " response ", " treatment "})) return ColumnUse::price;
  const bool is_derived = has_any(words, {" expected ", " after ", " residual ", " post ", " score ",
                                          " rating ", " center ", " centre ", " code ", " id "});
  if (is_derived || is_cost == has_any(words, {" delay"}) || words.contains(" price "))
    return ColumnUse::kept;
  if (has_any(words, {" low ", " min", " least ", " best ", " optimistic "}))
    return is_cost ? ColumnUse::cost_low : ColumnUse::delay_low;
  if (words.contains(" likely ") || !has_any(words, {" high ", " max", " most ", " worst ", " pessimistic "}))
    return is_cost ? ColumnUse::cost : ColumnUse::delay;
  return is_cost ? ColumnUse::cost_high : ColumnUse::delay_high;
}

std::size_t column_of(const RegisterMapping& mapping, ColumnUse use) {
  return static_cast<std::size_t>(std::ranges::find(mapping.uses, use) - mapping.uses.begin());
}

/// Whether every filled cell of the column passes, and there is one.
template <class Test>
bool all_filled(const Sheetful& sheet, std::size_t column, const Test& passes) {
  if (column >= sheet.rows.front().size()) return false;
  const auto body = std::span(sheet.rows).subspan(1);
  return std::ranges::any_of(body, [&](const Row& row) { return !row[column].empty(); }) &&
         std::ranges::all_of(body,
                             [&](const Row& row) { return row[column].empty() || passes(row[column]); });
}

/// "4 - High" and "High (4)" are the grade 4.
std::string without_gloss(const std::string& field) {
  if (field.starts_with('=')) return field;
  const std::string words = plain_words(field);
  const bool leads = words.size() > 4 && is_digit(words[1]) && words[2] == ' ';
  const bool trails = words.size() > 4 && field.ends_with(')') && is_digit(words[words.size() - 2]);
  if ((!leads && !trails) || std::ranges::count_if(field, is_digit) != 1 ||
      field.find_first_of("*/+^") != std::string::npos)
    return field;
  return {*std::ranges::find_if(field, is_digit)};
}

}  // namespace

void RegisterMapping::assign(std::size_t column, ColumnUse use) {
  if (use < ColumnUse::kept) std::ranges::replace(uses, use, ColumnUse::kept);
  uses[column] = use;
}

bool looks_graded(const Sheetful& sheet, const RegisterMapping& mapping) {
  const auto is_grade = [](const std::string& field) {
    const double grade = read_number(without_gloss(field), DecimalMark::point).value_or(0);
    return grade >= 1 && grade <= 5 && grade == std::trunc(grade) && !field.contains('%');
  };
  const std::size_t column = column_of(mapping, ColumnUse::probability);
  const auto is_one = [](const std::string& field) { return field == "1"; };
  return all_filled(sheet, column, is_grade) && !all_filled(sheet, column, is_one) &&
         !sheet.rows.front()[column].contains('%');
}

RegisterMapping guess_mapping(const Sheetful& sheet) {
  const Row& header = sheet.rows.front();
  RegisterMapping mapping{.uses = std::vector(header.size(), ColumnUse::kept)};
  std::vector<std::string> words;
  for (std::size_t c = 0; c < header.size(); ++c) {
    words.push_back(plain_words(header[c]));
    if (words[c].starts_with(" forkwise ")) mapping.uses[c] = ColumnUse::left_out;
  }
  // A column of words, or of grades from 1 to 5, is not one of amounts, whatever it is called.
  for (std::size_t c = 0; c < header.size(); ++c) {
    const ColumnUse use = amount_named(words[c]);
    const bool is_ours = use < ColumnUse::name && header[c] == headings.at(static_cast<std::size_t>(use));
    const auto is_amount = [&](const std::string& field) {
      return is_ours || Cell::typed(field, DecimalMark::point).number() != nullptr;
    };
    const auto is_grade = [](const std::string& field) {
      return field.size() == 1 && field[0] >= '1' && field[0] <= '5';
    };
    const bool is_graded = words[c].contains(" impact ") && all_filled(sheet, c, is_grade) && !is_ours;
    if (use != ColumnUse::kept && !mapping.has(use) && !is_graded && all_filled(sheet, c, is_amount))
      mapping.assign(c, use);
  }
  for (const ColumnUse use :
       {ColumnUse::probability, ColumnUse::severity, ColumnUse::probability_after, ColumnUse::severity_after,
        ColumnUse::controllability, ColumnUse::group, ColumnUse::name}) {
    int best = 0;
    for (std::size_t c = 0; c < header.size(); ++c) {
      if (mapping.uses[c] != ColumnUse::kept || suitability(words[c], use) <= best) continue;
      best = suitability(words[c], use);
      mapping.assign(c, use);
    }
  }
  // Most sheets mean the probability by "likelihood". Beside a probability, and as a fraction, it is P(risk |
  // cause).
  for (std::size_t c = 0; c < header.size(); ++c) {
    const auto is_fraction = [](const std::string& field) {
      return read_number(field, DecimalMark::point).value_or(0) <= 1 &&
             level_named(usual_scale(ScaleKind::probability), Cell::typed(field)) == none;
    };
    if (mapping.uses[c] == ColumnUse::kept && words[c] == " likelihood " && all_filled(sheet, c, is_fraction))
      mapping.assign(c, ColumnUse::likelihood);
  }
  mapping.graded = looks_graded(sheet, mapping);
  return mapping;
}

bool looks_like_register(const Sheetful& sheet) {
  const RegisterMapping mapping = guess_mapping(sheet);
  if (!mapping.has(ColumnUse::probability) || !mapping.has(ColumnUse::severity)) return false;
  // Initials alone prove little: S and L may be a table's states.
  const auto is_word = [&](ColumnUse use) { return sheet.rows.front()[column_of(mapping, use)].size() > 1; };
  return mapping.has(ColumnUse::name) || (is_word(ColumnUse::probability) && is_word(ColumnUse::severity));
}

Register read_register_sheet(const Sheetful& sheet, const RegisterMapping& mapping, DecimalMark mark) {
  if (sheet.mark != DecimalMark::unknown) mark = sheet.mark;
  const Row& header = sheet.rows.front();
  Register risks;
  if (mapping.graded) risks.scales[0] = graded_probability_scale();
  for (std::size_t c = 0; c < header.size(); ++c) {
    if (mapping.uses[c] == ColumnUse::kept) risks.extra_columns.push_back(header[c]);
  }
  for (const Row& row : std::span(sheet.rows).subspan(1)) {
    if (row == header) continue;  // repeated at the top of each printed page
    if (names_total(*std::ranges::find_if(row, [](const std::string& field) { return !field.empty(); })))
      continue;
    Cause cause;
    for (std::size_t c = 0; c < row.size(); ++c) {
      const ColumnUse use = mapping.uses[c];
      if (use == ColumnUse::name) cause.name = row[c];
      if (use == ColumnUse::group) cause.group = row[c];
      if (use == ColumnUse::kept) cause.extras.push_back(row[c]);
      if (use >= ColumnUse::name) continue;
      Cell& rating = cause[static_cast<Rating>(use)] =
          Cell::typed(use < ColumnUse::cost_low ? without_gloss(row[c]) : row[c], mark);
      const bool is_chance = use == ColumnUse::probability || use == ColumnUse::probability_after ||
                             use == ColumnUse::likelihood;
      if (is_chance && header[c].contains('%') && rating.number() != nullptr)
        rating = Cell::typed(rating.text() + "%");
    }
    risks.causes.emplace_back(std::move(cause));
  }
  return risks;
}

Rows write_register_sheet(const Register& risks, const RegisterSolution& solution) {
  const bool groups = risks.has_groups();
  const bool after = risks.has_after();
  std::vector<Rating> used;
  Row header{std::string(headings[rating_count])};
  if (groups) header.emplace_back(headings[rating_count + 1]);
  for (std::size_t r = 0; r < rating_count; ++r) {
    const auto rating = static_cast<Rating>(r);
    if (!risks.uses(rating) && rating != Rating::probability && rating != Rating::severity) continue;
    used.push_back(rating);
    header.emplace_back(headings.at(r));
  }
  header.insert(header.end(), risks.extra_columns.begin(), risks.extra_columns.end());
  header.insert(header.end(), result_headings.begin(), result_headings.end() - (after ? 0 : 1));

  const auto figure = [](double value) {
    return std::isnan(value) ? "" : format_exact(round_to_digits(value, 15));
  };
  Rows rows{header};
  for (std::size_t i = 0; i < risks.causes.size(); ++i) {
    const Cause& cause = *risks.causes[i];
    const RankedCause& ranked = solution.causes[i];
    Row& row = rows.emplace_back(1, cause.name);
    if (groups) row.push_back(cause.group);
    for (const Rating rating : used) {
      // Without its "=", the formula 1 - p would be read back as the grade 1.
      const std::string text = cause[rating].text();
      row.push_back(without_gloss(text) == text ? text : "=" + text);
    }
    row.insert(row.end(), cause.extras.begin(), cause.extras.end());
    row.push_back(figure(ranked.overall));
    row.push_back(ranked.rank == none ? "" : std::to_string(ranked.rank));
    row.emplace_back(ranked.tier == none ? "" : spelling::tiers.at(ranked.tier));
    if (after) row.push_back(figure(ranked.overall_after));
  }
  return rows;
}

}  // namespace forkwise
