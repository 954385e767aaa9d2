// Learning a classifier or a cut-off, under the losses and priors that a request gives.
#include "core/api/classifier_json.hpp"
#include "core/api/records_desk.hpp"
#include "core/classify/cutoff_fit.hpp"
#include "core/classify/learn.hpp"
#include "core/io/image_file.hpp"
#include "core/io/open.hpp"
#include "core/io/workbook_file.hpp"
#include "core/report/classifier.hpp"
#include "core/report/reports.hpp"
#include "core/simulation/packet.hpp"

namespace forkwise {
namespace {

Reply<Index> class_named(const Learned& learned, const std::string& name) {
  const Index place = place_among(learned.predictor.classes, name);
  if (place != none) return place;
  return std::unexpected(
      Words{}(Msg::no_such_class, {{"name", name}, {"known", Words{}.list(learned.predictor.classes)}}));
}

/// A class alone stands for every mistake that is made of it. Either name may itself hold a colon.
Reply<void> set_loss(Classifier& classifier, const std::string& key, const std::string& loss) {
  const std::vector<std::string>& classes = classifier.learned->predictor.classes;
  const std::vector<std::string> actions = action_names({}, classifier);
  const auto set = [&](Index action, Index actual) {
    apply(classifier, SetText{{Field::payoff, 0, 0, action, actual}, loss, DecimalMark::point});
  };
  for (std::size_t colon = key.find(':'); colon != std::string::npos; colon = key.find(':', colon + 1)) {
    const Index actual = place_among(classes, key.substr(0, colon));
    const Index action = place_among(actions, key.substr(colon + 1));
    if (actual == none || action == none) continue;
    set(action, actual);
    return {};
  }
  return class_named(*classifier.learned, key).transform([&](Index actual) {
    for (Index action = 0; action < classes.size(); ++action) {
      if (action != actual) set(action, actual);
    }
  });
}

/// A model that is learned again keeps its actions and priors if it has the same classes, and its case.
void carry_on(Classifier& fresh, const Classifier& old) {
  const Predictor& before = old.learned->predictor;
  const Predictor& now = fresh.learned->predictor;
  for (std::size_t attribute = 0; attribute < now.attributes.size(); ++attribute) {
    const auto found = std::ranges::find(before.attributes, now.attributes[attribute].name, &Attribute::name);
    if (found != before.attributes.end())
      fresh.values[attribute] = old.values[found - before.attributes.begin()];
  }
  if (!std::ranges::is_permutation(before.classes, now.classes)) return;
  const auto reordered = [&](const std::vector<Cell>& cells) {
    std::vector<Cell> row;
    for (const std::string& name : now.classes) row.push_back(cells[place_among(before.classes, name)]);
    return row;
  };
  fresh.priors = reordered(old.priors);
  if (old.counts_errors()) return;
  fresh.actions.clear();
  for (const auto& action : old.actions)
    fresh.actions.emplace_back(ClassAction{action->name, reordered(action->losses)});
}

/// A workbook of one classifier, and its result.
struct Staked {
  Workbook workbook;
  std::shared_ptr<const Result> result;

  [[nodiscard]] const SolvedClassifier& solved() const { return std::get<SolvedClassifier>(result->solved); }
};

Reply<Staked> with_stakes(Learned learned, const RecordsRequest& request) {
  learned.source = request.name.substr(request.name.find_last_of("/\\") + 1);
  const std::string name =
      learned.cutoff ? Words{}(Msg::cutoff_on, {{"name", learned.predictor.attributes.front().name}})
                     : learned.predictor.target;
  Classifier classifier = Classifier::of(std::make_shared<const Learned>(std::move(learned)));
  Workbook workbook{.title = stem_of(request.name)};
  if (const auto before = read_workbook(request.workbook, {}); before && !before->models.empty()) {
    workbook.variables = before->variables;
    workbook.next_id = before->next_id;
    if (const auto* old = before->models.front().as<Classifier>()) carry_on(classifier, *old);
  }
  if (!request.undecided.empty()) {
    const Cell loss = Cell::typed(request.undecided, DecimalMark::point);
    classifier.actions.emplace_back(
        ClassAction{Words{}(Msg::undecided), std::vector(classifier.learned->classes(), loss)});
  }
  for (const auto& [key, loss] : request.losses) {
    if (const auto set = set_loss(classifier, key, loss); !set) return std::unexpected(set.error());
  }
  for (const auto& [key, prior] : request.priors) {
    const auto place = class_named(*classifier.learned, key);
    if (!place) return std::unexpected(place.error());
    classifier.priors[*place] = Cell::typed(prior, DecimalMark::point);
  }
  workbook = apply(std::move(workbook), AddModel{name, Shared<Classifier>(std::move(classifier))});
  return result_or_problem(workbook, workbook.models.front()).transform([&](auto result) {
    return Staked{workbook, std::move(result)};
  });
}

Report answer_of(const Staked& staked) {
  return report_on(staked.workbook, *staked.result, Part::answer, {}, on_paper);
}

Learned learned_cutoff(FittedCutoff fit, const std::string& name, std::string target,
                       std::array<std::string, 2> classes) {
  if (fit.is_swapped) std::swap(classes[0], classes[1]);
  Predictor outline{.target = std::move(target),
                    .classes = {classes[0], classes[1]},
                    .class_counts = {fit.sizes[0], fit.sizes[1]},
                    .attributes = {{.name = name, .low = fit.cutoff.low, .high = fit.cutoff.high}}};
  return {.predictor = std::move(outline), .cutoff = std::move(fit.cutoff)};
}

Thumbnail thumbnail_of(const Picture& picture, std::size_t channel) {
  constexpr Index longest_side = 360;
  const Index step = (std::max(picture.width, picture.height) + longest_side - 1) / longest_side;
  Thumbnail small{(picture.width + step - 1) / step};
  for (std::size_t y = 0; y < picture.height; y += step) {
    for (std::size_t x = 0; x < picture.width; x += step)
      small.levels.push_back(static_cast<char>(picture.rgb[(3 * ((y * picture.width) + x)) + channel]));
  }
  return small;
}

/// Of the channels that separate, the one with the least error; or, where errors are too small to tell, the
/// widest gap.
Reply<Learned> image_cutoff(const Picture& picture) {
  const Words words;
  std::vector<ChannelFit> channels;
  std::optional<FittedCutoff> best;
  std::size_t chosen = 0;
  const auto rank = [](const FittedCutoff& fit) {
    const auto& [lower, upper] = fit.cutoff.curves;
    return std::tuple(!fit.cutoff.separates, fit.error(),
                      (lower.mean - upper.mean) / (lower.deviation + upper.deviation));
  };
  for (std::size_t channel = 0; channel < channel_names.size(); ++channel) {
    std::vector<Reading> levels;
    for (int level = 0; level < 256; ++level) levels.push_back({static_cast<double>(level), 0});
    for (std::size_t at = channel; at < picture.rgb.size(); at += 3) ++levels[picture.rgb[at]].count;
    const auto fit = fit_mixture(std::move(levels));
    channels.push_back(fit ? ChannelFit{fit->error(), fit->cutoff.separates} : ChannelFit{withheld});
    if (!fit || (best && rank(*best) <= rank(*fit))) continue;
    best = *fit;
    chosen = channel;
  }
  if (!best) return std::unexpected(words(Msg::no_channel_title) + ". " + words(Msg::no_channel));
  best->cutoff.channels = std::move(channels);
  best->cutoff.thumbnail = thumbnail_of(picture, chosen);
  std::array names{words(Msg::print_class), words(Msg::ground_class)};
  if (best->sizes[1] < best->sizes[0]) std::swap(names[0], names[1]);
  return learned_cutoff(std::move(*best), std::string(channel_names.at(chosen)), "", names);
}

Reply<Learned> column_cutoff(const Records& records, const RecordsRequest& request) {
  const Words words;
  std::array<const Column*, 3> columns{};
  for (std::size_t i = 0; const std::string& name : {request.column, request.target, request.counts}) {
    const auto place = name.empty() ? none : column_named(records, name);
    if (!place) return std::unexpected(place.error());
    columns.at(i++) = *place == none ? nullptr : &records.columns[*place];
  }
  const Column* values = columns[0];
  const Column* labels = columns[1];
  const Column* counts = columns[2];
  if (values == labels || values == counts || (labels != nullptr && labels == counts))
    return std::unexpected(words(Msg::cutoff_columns_differ));
  std::array<std::vector<Reading>, 2> groups;
  std::vector<Index> codes;
  for (std::size_t row = 0; row < records.rows; ++row) {
    if (std::ranges::any_of(columns,
                            [&](const Column* each) { return each != nullptr && each->is_missing(row); }))
      continue;
    const Index code = labels != nullptr ? labels->codes[row] : 0;
    if (!std::ranges::contains(codes, code)) codes.push_back(code);
    const Reading reading{values->numbers[row], counts != nullptr ? counts->numbers[row] : 1};
    if (reading.count < 0 || std::max(std::abs(reading.value), reading.count) > 1e50)
      return std::unexpected(words(Msg::cutoff_out_of_range, {{"row", words.count(row + 1)}}));
    if (codes.size() > 2) break;
    groups.at(code == codes.front() ? 0 : 1).push_back(reading);
  }
  if (codes.empty()) return std::unexpected(words(Msg::cutoff_no_numbers, {{"name", values->name}}));
  if (labels == nullptr) {
    return fit_mixture(std::move(groups[0])).transform_error(words).transform([&](FittedCutoff fit) {
      return learned_cutoff(std::move(fit), values->name, "", {words(Msg::low), words(Msg::high)});
    });
  }
  if (codes.size() != 2) return std::unexpected(words(Msg::cutoff_needs_two, {{"name", labels->name}}));
  return fit_groups(groups).transform_error(words).transform([&](const FittedCutoff& fit) {
    Learned learned =
        learned_cutoff(fit, values->name, labels->name, {labels->labels[codes[0]], labels->labels[codes[1]]});
    if (fit.is_swapped) std::swap(groups[0], groups[1]);
    if (counts == nullptr)
      learned.records.push_back(track_record(ClassMethod::qda, leave_one_out(fit, groups)));
    return learned;
  });
}

Reply<RecordsRequest> with_cutoff_columns(RecordsDesk& desk, RecordsRequest request, Progress progress) {
  if (!request.column.empty()) return request;
  return desk.preview(request, progress).and_then([&](Preview preview) -> Reply<RecordsRequest> {
    std::erase_if(preview.columns, [&](const ColumnProfile& each) {
      return each.name == request.target || each.name == request.counts;
    });
    const CutoffColumns guess = preview.guess_cutoff();
    std::vector<std::string> numbers;
    for (const ColumnProfile& column : preview.columns) {
      if (column.type == ColumnType::number) numbers.push_back(column.name);
    }
    if (guess.value == none)
      return std::unexpected(Words{}(numbers.empty() ? Msg::cutoff_no_column : Msg::cutoff_which_column,
                                     {{"names", Words{}.list(numbers)}}));
    request.column = preview.columns[guess.value].name;
    if (request.target.empty() && guess.label != none) request.target = preview.columns[guess.label].name;
    if (request.counts.empty() && guess.counts != none) request.counts = preview.columns[guess.counts].name;
    return request;
  });
}

Reply<RecordsReply> cutoff_reply(Learned learned, const Records& records, const RecordsRequest& request) {
  const Thumbnail thumbnail = learned.cutoff.value_or(Cutoff()).thumbnail;
  return with_stakes(std::move(learned), request).and_then([&](const Staked& staked) {
    return with_rows(staked.workbook, records, request).transform([&](std::string text) {
      return RecordsReply{cutoff_json(staked.solved()), std::move(text),
                          Packer().put(thumbnail.width).put_text(thumbnail.levels).bytes, answer_of(staked)};
    });
  });
}

}  // namespace

Reply<RecordsReply> cutoff_from(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  if (is_image(desk.bytes())) {
    RecordsRequest without_rows = request;
    without_rows.keeps_rows = false;
    return read_image(desk.bytes())
        .transform_error(Words{})
        .and_then(image_cutoff)
        .and_then([&](Learned learned) { return cutoff_reply(std::move(learned), {}, without_rows); });
  }
  return with_cutoff_columns(desk, request, progress).and_then([&](const RecordsRequest& named) {
    const std::array needed{std::pair(named.column, ColumnType::number),
                            std::pair(named.target, ColumnType::category),
                            std::pair(named.counts, ColumnType::number)};
    return desk.records(named, progress, needed).and_then([&](const Records* records) {
      return column_cutoff(*records, named).and_then([&](Learned learned) {
        return cutoff_reply(std::move(learned), *records, named);
      });
    });
  });
}

Reply<RecordsReply> classifier_from(RecordsDesk& desk, const RecordsRequest& request, Progress progress) {
  const Words words;
  const auto method =
      option_among(request.method, class_method_names, static_cast<std::size_t>(ClassMethod::automatic));
  if (!method) return std::unexpected(method.error());
  auto records = desk.records(request, progress.part(0, 0.1));
  if (!records) return std::unexpected(records.error());
  const auto target =
      column_named(**records, request.target.empty() ? (*records)->columns.back().name : request.target);
  if (!target) return std::unexpected(target.error());
  if (const Column& column = (*records)->columns[*target];
      column.is_number() && profile_of(column).distinct > most_numbered_classes)
    return std::unexpected(words(Msg::target_is_a_quantity, {{"name", column.name}}));
  records = desk.records(request, progress.part(0.1, 0.1),
                         std::array{std::pair((*records)->columns[*target].name, ColumnType::category)});
  if (!records) return std::unexpected(records.error());
  const auto lesson = Lesson::of(**records, *target);
  if (!lesson) return std::unexpected(words(lesson.error()));
  const auto blank = with_stakes({lesson->outline}, request);
  if (!blank) return std::unexpected(blank.error());

  const Contest contest{static_cast<ClassMethod>(*method), request.compares, blank->solved().solution.stakes,
                        static_cast<Index>(request.folds), static_cast<std::uint64_t>(request.seed)};
  auto tournament = learn_classifier(*lesson, contest, progress.part(0.1, 0.97));
  if (!progress.reach(0.97)) return std::unexpected(std::string());
  if (!tournament) return std::unexpected(words(tournament.error()));
  Learned learned{std::move(tournament->predictor)};
  std::vector<Judgement> judgements;
  for (Trial& trial : tournament->trials) {
    judgements.push_back(judge(contest.stakes, trial.forecasts));
    learned.records.push_back(track_record(trial.method, std::exchange(trial.forecasts, {})));
  }
  return with_stakes(std::move(learned), request).and_then([&](const Staked& staked) {
    ReportWriter out(words, on_paper);
    out.report = answer_of(staked);
    if (!judgements.empty()) write_comparison(out, staked.solved());
    std::vector<std::string> left_out;
    for (const Column& column : (*records)->columns) {
      if (column.type == ColumnType::left_out) left_out.push_back(column.name);
    }
    if (!left_out.empty()) out.aside(Msg::columns_not_used, {{"names", words.list(left_out)}});
    return with_rows(staked.workbook, **records, request).transform([&](std::string text) {
      return RecordsReply{.json = learning_json(staked.solved(), judgements, left_out),
                          .workbook = std::move(text),
                          .report = std::move(out.report)};
    });
  });
}

}  // namespace forkwise
