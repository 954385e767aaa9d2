#include <numbers>

#include "core/math/random.hpp"
#include "core/math/sampler.hpp"
#include "core/model/distribution_text.hpp"
#include "core/workbook/uncertainty.hpp"
#include "tests/core/support.hpp"

namespace forkwise {
namespace {

Uncertainty parsed(const std::string& text) {
  const std::vector<Variable> variables{{.id = 1, .name = "x", .value = 2.0, .distribution = text},
                                        {.id = 2, .name = "k", .value = 10.0}};
  return uncertainty_of({variables}, {});
}

Distribution distribution(const std::string& text) {
  const Uncertainty found = parsed(text);
  if (!found.problems.empty()) FAIL(text << ": " << Words{}(found.problems.front().cause));
  return found.variables.at(0).distribution;
}

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// By its power series (Abramowitz and Stegun 6.5.29).
double gamma_cdf(double shape, double x) {
  double sum = 0;
  for (int n = 0; n < 400; ++n) sum += std::exp(((shape + n) * std::log(x)) - x - std::lgamma(shape + n + 1));
  return sum;
}

/// For whole shapes, as a binomial tail.
double beta_cdf(int a, int b, double x) {
  const int n = a + b - 1;
  double sum = 0;
  for (int k = a; k <= n; ++k)
    sum += std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) + (k * std::log(x)) +
                    ((n - k) * std::log1p(-x)));
  return sum;
}

struct Known {
  std::string text;
  std::function<double(double)> cdf;
};

std::vector<Known> known_distributions() {
  return {{"normal(120, 40)", [](double x) { return normal_cdf((x - 120) / 40); }},
          {"lognormal(1, 2.5)", [](double x) { return normal_cdf((std::log(x) - 1) / 2.5); }},
          {"uniform(-3, 5)", [](double x) { return (x + 3) / 8; }},
          {"triangular(0, 1, 4)", [](double x) { return x < 1 ? x * x / 4 : 1 - ((4 - x) * (4 - x) / 12); }},
          {"triangular(2, 2, 3)", [](double x) { return 1 - ((3 - x) * (3 - x)); }},
          {"pert(10, 15, 30)", [](double x) { return beta_cdf(2, 4, (x - 10) / 20); }},
          {"beta(14, 6)", [](double x) { return beta_cdf(14, 6, x); }},
          {"beta(0.5, 0.5)", [](double x) { return 2 * std::asin(std::sqrt(x)) / std::numbers::pi; }},
          {"beta(0.05, 1)", [](double x) { return std::pow(x, 0.05); }},
          {"beta(1, 0.6)", [](double x) { return 1 - std::pow(1 - x, 0.6); }},
          {"gamma(1, 3)", [](double x) { return -std::expm1(-x / 3); }},
          {"gamma(0.04, 2)", [](double x) { return gamma_cdf(0.04, x / 2); }},
          {"gamma(60, 0.5)", [](double x) { return gamma_cdf(60, 2 * x); }}};
}

TEST_CASE("Each sampler inverts its distribution, far into both tails") {
  const Stream stream(3, "ranks");
  for (const auto& [text, cdf] : known_distributions()) {
    const Sampler sampler(distribution(text));
    double worst = 0;
    for (unsigned i = 0; i < 1100; ++i) {
      const std::uint64_t in_tail = (stream.rank(i) | (std::uint64_t{1} << 63U)) >> (1 + (i / 2 % 22));
      const std::uint64_t rank = i % 2 == 0 ? in_tail : ~in_tail;
      double x = 0;
      sampler.draw({&rank, 1}, {&x, 1});
      // Near 1, neighboring doubles are far apart in probability.
      const auto miss = [&](double at) {
        return ((i % 2 == 0 ? cdf(at) : 1 - cdf(at)) / (static_cast<double>(in_tail) * 0x1p-64)) - 1;
      };
      const double step = std::nextafter(x, 1e300) - x;
      if (miss(x - (4 * step)) * miss(x + (4 * step)) > 0) worst = larger(worst, std::abs(miss(x)));
      REQUIRE(std::isfinite(x));
    }
    CAPTURE(text);
    CHECK(worst < 1e-4);
  }
}

TEST_CASE("Each sampler passes a chi-squared test whose bins narrow toward the tails") {
  constexpr std::size_t count = 200'000;
  const std::array edges{1e-4, 1e-3, 1e-2, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999, 0.9999, 1.0};
  std::vector<std::uint64_t> ranks(count);
  std::vector<double> draws(count);
  for (const auto& [text, cdf] : known_distributions()) {
    Stream(1, text).fill(0, ranks);
    Sampler(distribution(text)).draw(ranks, draws);
    double statistic = 0;
    double before = 0;
    std::span<double> left = draws;
    for (const double edge : edges) {
      // The edge's value, by bisection on the logarithm of its distance from the least draw.
      const double least = std::min(0.0, std::ranges::min(left));
      double low = -700;
      double high = std::log(std::ranges::max(left) - least) + (edge == 1 ? 1 : 0);
      for (int step = 0; step < 70 && edge < 1; ++step)
        (cdf(least + std::exp((low + high) / 2)) >= edge ? high : low) = (low + high) / 2;
      const auto above =
          std::ranges::partition(left, [bound = least + std::exp(high)](double x) { return x <= bound; });
      const double expected = count * (edge - std::exchange(before, edge));
      statistic += std::pow(static_cast<double>(left.size() - above.size()) - expected, 2) / expected;
      left = above;
    }
    CAPTURE(text);
    CHECK(statistic < 40.87);  // exceeded once in 10,000 with 13 degrees of freedom
  }
}

TEST_CASE("A discrete distribution draws only its values, each at its rate") {
  std::vector<std::uint64_t> ranks(100'000);
  std::vector<double> draws(ranks.size());
  Stream(1, "d").fill(0, ranks);
  Sampler(distribution("discrete(30: #, 10: 0.2, 20: 0.001, 25: 0, 15: 0.001)")).draw(ranks, draws);
  std::ptrdiff_t total = 0;
  for (const auto& [value, chance] : {std::pair(10, 0.2), {15, 0.001}, {20, 0.001}, {30, 0.798}}) {
    const auto count = std::ranges::count(draws, value);
    CHECK(std::abs(static_cast<double>(count) - (1e5 * chance)) < 4 * std::sqrt(1e5 * chance * (1 - chance)));
    total += count;
  }
  CHECK(total == 100'000);
}

TEST_CASE("Means and deviations are those of the quantiles") {
  for (const char* text : {"lognormal(1, 0.3)", "beta(2, 5)", "gamma(3, 2)", "uniform(1, 4)",
                           "triangular(0, 1, 4)", "pert(0, 1, 9)", "discrete(1: 0.25, 5: #)"}) {
    const Distribution found = distribution(text);
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 1000; ++i) {
      const double x = found.quantile((i + 0.5) / 1000);
      sum += x / 1000;
      squares += x * x / 1000;
    }
    CAPTURE(text);
    CHECK(found.mean() == doctest::Approx(sum).epsilon(1e-3));
    CHECK(found.deviation() == doctest::Approx(std::sqrt(squares - (sum * sum))).epsilon(5e-3));
  }
}

TEST_CASE("A fit has the figures that it was given") {
  for (const std::string family : {"normal", "lognormal", "beta", "gamma", "uniform", "triangular", "pert"}) {
    CAPTURE(family);
    const Distribution by_moments = distribution(family + "(mean = 0.3, sd = 0.05)");
    CHECK(by_moments.mean() == near(0.3));
    CHECK(by_moments.deviation() == near(0.05));
    const bool has_mode = family == "triangular" || family == "pert";
    const Distribution by_percentiles =
        distribution(family + "(P95 = 0.6, p10 = 0.1" + (has_mode ? ", mode = 0.2)" : ")"));
    CHECK(by_percentiles.quantile(0.1) == doctest::Approx(0.1).epsilon(1e-7));
    CHECK(by_percentiles.quantile(0.95) == doctest::Approx(0.6).epsilon(1e-7));
  }
  // The exponential's median is ln 2, and its 75th percentile twice that.
  CHECK(distribution("gamma(median = ln(2), p75 = ln(4))").parameters[0] == doctest::Approx(1));
}

TEST_CASE("A distribution may be typed in the ways that people do") {
  for (const char* text :
       {"Normal( 2 , 0.5 )", "normal(x, k / 20)", "normal(2; 0,5)", "normal(sd = 50%, mean = max(1, 2))"}) {
    CAPTURE(text);
    CHECK(distribution(text) == Distribution{Family::normal, {2, 0.5}});
  }
  CHECK(with_name_replaced_in_distribution("normal(mean = mean, sd = 2)", "mean", "m") ==
        "normal(mean = m, sd = 2)");
}

TEST_CASE("A faulty distribution says why") {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, Msg>>{
           {"nromal(1, 2)", Msg::unknown_distribution_near},
           {"normal(1)", Msg::distribution_arguments},
           {"normal(1,200, 50)", Msg::distribution_arguments},
           {"normal(1, 2", Msg::distribution_arguments},
           {"normal(1, -2)", Msg::spread_negative},
           {"beta(0, 1)", Msg::shape_not_positive},
           {"triangular(1, 5, 3)", Msg::bounds_out_of_order},
           {"beta(mean = 0.5, sd = 0.6)", Msg::misfit_beta_spread},
           {"lognormal(500, 50)", Msg::distribution_too_wide},
           {"discrete(1: 0.5, 2: 0.6)", Msg::sum_over_one},
           {"dirichlet(1, 2, 3)", Msg::dirichlet_arguments},
           {"dirichlet(g, 2)", Msg::dirichlet_alone},
           {"normal(zzz, 1)", Msg::unknown_name}}) {
    const std::string written(text);
    CAPTURE(written);
    CHECK(parsed(written).problems.at(0).cause.id == cause);
  }
}

}  // namespace

}  // namespace forkwise
