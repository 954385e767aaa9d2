#include "core/classify/moments.hpp"

#include "core/math/pairs.hpp"

namespace forkwise {
namespace {

struct Candidates {
  std::vector<DiscriminantTerm> terms;
  std::vector<double> merits;  // the share of a term's variance that lies between classes
};

/// Its mean is only needed to stand in for missing values, and is otherwise found with the scatter.
DiscriminantTerm number_term(const Training& training, LessonRows rows, Index attribute) {
  const AttributeValues values = training.values[attribute];
  if (!training.lesson.has_gaps[attribute]) return {attribute, none, values[rows.front()]};
  double origin = 0;
  double sum = 0;
  double known = 0;
  for (const Index row : rows) {
    const double value = values[row];
    if (std::isnan(value)) continue;
    if (known++ == 0) origin = value;
    sum += value - origin;
  }
  return {attribute, none, origin + (known > 0 ? sum / known : 0)};
}

double number_merit(const Training& training, LessonRows rows, const DiscriminantTerm& term,
                    std::span<const double> counts) {
  std::vector<double> sums(counts.size());
  double squares = 0;
  for (const Index row : rows) {
    const double offset = training.values[term.attribute][row] - term.center;
    if (std::isnan(offset)) continue;
    sums[training.classes[row]] += offset;
    squares += offset * offset;
  }
  const double common = std::pow(sum_of(sums), 2) / static_cast<double>(rows.size());
  double between = -common;
  for (std::size_t k = 0; k < sums.size(); ++k) between += counts[k] > 0 ? sums[k] * sums[k] / counts[k] : 0;
  return squares > common ? between / (squares - common) : -1;
}

void add_label_terms(const Training& training, LessonRows rows, Index attribute, Candidates& found) {
  const SplitTest labels{attribute,
                         static_cast<Index>(training.lesson.outline.attributes[attribute].labels.size())};
  Matrix<double> counts(labels.states + 1, training.class_count());
  const AttributeValues values = training.values[attribute];
  for (const Index row : rows) ++counts[labels.answer(values[row])][training.classes[row]];
  std::vector<double> known(counts.columns());
  std::vector<Index> seen;
  for (Index label = 0; label < labels.states; ++label) {
    std::ranges::transform(known, counts[label], known.begin(), std::plus{});
    if (sum_of(counts[label]) > 0) seen.push_back(label);
  }
  if (seen.size() < 2) return;
  if (seen.size() == 2) seen.erase(seen.begin());
  for (const Index label : seen) {
    const double count = sum_of(counts[label]);
    const double share = count / sum_of(known);
    double between = -count * share;
    for (std::size_t k = 0; k < known.size(); ++k)
      between += known[k] > 0 ? counts[label][k] * counts[label][k] / known[k] : 0;
    found.terms.push_back({attribute, label, share});
    found.merits.push_back(between / (count * (1 - share)));
  }
}

std::vector<DiscriminantTerm> candidate_terms(Training& training, LessonRows rows,
                                              std::span<const double> counts, std::size_t most) {
  Candidates found;
  for (Index attribute = 0; attribute < training.values.size(); ++attribute) {
    if (training.is_number(attribute)) {
      found.terms.push_back(number_term(training, rows, attribute));
      found.merits.push_back(0);
    } else {
      add_label_terms(training, rows, attribute, found);
    }
    const std::size_t labels = training.lesson.outline.attributes[attribute].labels.size();
    if (!training.meter.spend(rows.size() + (labels * counts.size()), 2)) return {};
  }
  if (found.terms.size() <= most) return found.terms;
  for (std::size_t i = 0; i < found.terms.size() && training.meter.spend(rows.size(), 1); ++i) {
    if (found.terms[i].label == none) found.merits[i] = number_merit(training, rows, found.terms[i], counts);
  }
  std::vector<DiscriminantTerm> kept;
  for (const Index place : best_places(found.merits, most)) kept.push_back(found.terms[place]);
  return kept;
}

/// Adds the products of a block's lines to the lower half, two lines by four, which fills the registers.
void add_products(const Matrix<double>& block, std::size_t length, Matrix<double>& products) {
  const std::size_t stride = block.columns();
  for (std::size_t i = 0; i < block.rows(); i += 2) {
    for (std::size_t j = 0; j <= i; j += 4) {
      std::array<Pair, 8> sums{};
      const double* const left = block[i].data();
      const double* const right = block[j].data();
      for (std::size_t at = 0; at < length; at += 2) {
        const Pair upper = pair_at(left + at);
        const Pair lower = pair_at(left + stride + at);
#pragma clang loop unroll(full)
        for (std::size_t m = 0; m < 4; ++m) {
          const Pair other = pair_at(right + (m * stride) + at);
          sums[m] += upper * other;
          sums[4 + m] += lower * other;
        }
      }
#pragma clang loop unroll(full)
      for (std::size_t m = 0; m < 8; ++m) products[i + (m / 4)][j + (m % 4)] += sums[m][0] + sums[m][1];
    }
  }
}

/// The products of the rows' offsets from the terms' centers. Adds the offsets themselves to `sums`, by
/// class.
Matrix<double> offset_products(Training& training, LessonRows rows, std::span<const DiscriminantTerm> terms,
                               Matrix<double>& sums) {
  constexpr std::size_t block_rows = 120;
  const std::size_t padded = (terms.size() + 3) / 4 * 4;
  Matrix<double> block(padded, std::min(block_rows, rows.size()) + 2);
  Matrix<double> products(padded, padded);
  std::array<Index, block_rows> places{};
  std::array<double*, block_rows> class_sums{};
  for (std::size_t first = 0; first < rows.size(); first += block_rows) {
    const std::size_t length = std::min(block_rows, rows.size() - first);
    for (std::size_t i = 0; i < length; ++i) {
      places[i] = training.lesson.rows[rows[first + i]];
      class_sums[i] = sums[training.classes[rows[first + i]]].data();
    }
    for (std::size_t t = 0; t < terms.size(); ++t) {
      const DiscriminantTerm term = terms[t];
      const Column& column = training.lesson.records->columns[training.lesson.columns[term.attribute]];
      double* const line = block[t].data();
      const auto gather = [&](const auto* values, const auto& offset) {
#pragma clang loop unroll_count(4)
        for (std::size_t i = 0; i < length; ++i) class_sums[i][t] += line[i] = offset(values[places[i]]);
      };
      if (term.label != none) {
        const std::array offsets{-term.center, 1 - term.center, 0.0};
        gather(column.codes.data(),
               [&](Index code) { return offsets[int{code == term.label} + (2 * int{code == none})]; });
      } else {
        gather(column.numbers.data(),
               [&](double value) { return std::isnan(value) ? 0 : value - term.center; });
      }
      line[length] = 0;
    }
    add_products(block, length, products);
    if (!training.meter.spend(length * padded * (padded + 16), 0.1)) break;
  }
  return products;
}

}  // namespace

ClassMoments class_moments(Training& training, LessonRows rows, std::size_t most, ScatterForm form) {
  const std::size_t classes = training.class_count();
  ClassMoments found{.counts = std::vector<double>(classes)};
  for (const Index row : rows) ++found.counts[training.classes[row]];
  found.terms = candidate_terms(training, rows, found.counts, most);
  const std::size_t size = found.terms.size();

  Matrix<double> sums(classes, size);
  std::vector<Matrix<double>> products;
  if (form == ScatterForm::pooled) {
    products.push_back(offset_products(training, rows, found.terms, sums));
  } else {
    std::vector<std::vector<Index>> members(classes);
    for (const Index row : rows) members[training.classes[row]].push_back(row);
    for (const std::vector<Index>& own : members)
      products.push_back(offset_products(training, own, found.terms, sums));
  }

  const auto count = static_cast<double>(rows.size());
  std::vector<double> shifts(size);
  found.means = Matrix<double>(classes, size);
  for (std::size_t t = 0; t < size; ++t) {
    double squares = 0;
    for (const Matrix<double>& each : products) squares += each[t][t];
    for (std::size_t k = 0; k < classes; ++k) shifts[t] += sums[k][t] / count;
    const double variance = (squares / count) - (shifts[t] * shifts[t]);
    DiscriminantTerm& term = found.terms[t];
    term.center += shifts[t];
    term.scale = variance > 1e-200 ? std::sqrt(variance) : 1;
    for (std::size_t k = 0; k < classes; ++k)
      found.means[k][t] = found.counts[k] > 0 ? ((sums[k][t] / found.counts[k]) - shifts[t]) / term.scale : 0;
  }

  found.total = found.within = Matrix<double>(size, size);
  if (form == ScatterForm::by_class) found.by_class.assign(classes, found.total);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double unit = found.terms[i].scale * found.terms[j].scale;
      double all = 0;
      for (const Matrix<double>& each : products) all += each[i][j];
      found.total[i][j] = found.total[j][i] = (all - (count * shifts[i] * shifts[j])) / unit;
      for (std::size_t k = 0; k < classes; ++k) {
        if (found.counts[k] == 0) continue;
        const double own = sums[k][i] * sums[k][j] / found.counts[k];
        all -= own;
        if (form == ScatterForm::by_class)
          found.by_class[k][i][j] = found.by_class[k][j][i] = (products[k][i][j] - own) / unit;
      }
      found.within[i][j] = found.within[j][i] = all / unit;
    }
  }
  training.meter.spend(size * size * classes, 2);
  return found;
}

}  // namespace forkwise
