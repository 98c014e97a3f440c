#include "scenario/plan.h"

#include "scenario/covering/tuples.h"
#include "scenario/model/properties.h"
#include "scenario/seed_rows.h"
#include "support/hash.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>

namespace assay::scenario {
namespace {

NamedText read_text(const std::string& name, const fs::path& folder) {
  constexpr std::size_t most_megabytes = 16;
  return {name, read_named_text(name == "-" ? fs::path(name) : (folder / name).lexically_normal(),
                                most_megabytes)
                    .text};
}

/// PICT has names for the two that are hard to type.
std::string mark_named(const std::string& text) {
  return text == "space" ? " " : text == "tab" ? "\t" : text;
}

Dialect dialect_of(const ScenarioSettings& settings) {
  if (settings.value_separator.empty() || settings.alias_separator.empty() ||
      settings.negative_prefix.empty()) {
    throw bad_input("a separator or the negative prefix cannot be empty.");
  }
  return {mark_named(settings.value_separator), mark_named(settings.alias_separator),
          mark_named(settings.negative_prefix), settings.is_case_sensitive};
}

Draft read_draft(const NamedText& source, const ScenarioSettings& settings) {
  Draft draft = read_model(source, dialect_of(settings));
  for (Slot& slot : draft.model.slots) {
    slot.cover = slot.is_sequence() ? settings.sequence_strength.value_or(slot.cover) : 0;
  }
  return draft;
}

} // namespace

Plan::Plan(ScenarioSettings settings, const fs::path& folder)
    : settings_(std::move(settings)), source_(read_text(settings_.model, folder)),
      draft_(read_draft(source_, settings_)), space_(draft_), crossing_(space_, settings_.seed) {
  if (!settings_.config.empty()) {
    read_properties(read_text(settings_.config, folder), settings_, draft_.warnings);
  }
  if (!settings_.seed_rows.empty()) {
    seeds_ = read_seed_rows(read_text(settings_.seed_rows, folder), space_, dialect_of(settings_),
                            draft_.warnings);
  }
  for (const Slot& slot : model().slots) {
    columns_.push_back({slot.name, slot.joiner, slot.most > 1, slot.is_sequence()});
    if (slot.moment != Moment::unsaid) {
      columns_.push_back({slot.name + ".at"});
    }
  }
}

bool Plan::is_everything(std::size_t strength) const {
  const auto meets_all_others = [&](const Slot& slot) {
    return slot.strength_or(strength) >= space_.layout.context_end;
  };
  return strength == 0 ||
         (model().sub_models.empty() && std::ranges::all_of(model().slots, meets_all_others));
}

void Plan::select_at(std::size_t strength) {
  strength_ = is_everything(strength) ? 0 : strength;
  if (strength_ > 0 && !can_cover(space_, strength_)) {
    throw refusal("{} has {} cases, and strength {} makes more than {} tuples to cover.\nChoose a "
                  "lower --strength.",
                  source_.name, to_text(space_.allowed), strength_, with_commas(most_tuples));
  }
  rows_ = strength_ == 0 ? std::vector<Row>(1)
                         : context_rows(space_, strength_, seeds_, settings_.seed);
  selected_ = 0;
  for (const Row& row : rows_) {
    selected_ += crossing_.count(row);
  }
}

void Plan::select_within(std::size_t budget, std::size_t highest) {
  if (is_everything(highest) && crossing_.count({}) <= budget) {
    select_at(0);
    return;
  }
  select_at(1);
  if (selected_ > budget) {
    throw refusal("no strength fits a budget of {}: the lowest takes {}.\nRaise the budget{}.",
                  count_of(budget, "case"), to_text(selected_),
                  space_.layout.context_end < space_.layout.sizes.size()
                      ? ", or cover the sequences with --sequence-strength"
                      : "");
  }
  while (strength_ != highest && strength_ < space_.layout.context_end &&
         !is_everything(strength_ + 1) && can_cover(space_, strength_ + 1)) {
    const auto fitting = std::tuple(strength_, rows_, selected_);
    select_at(strength_ + 1);
    if (selected_ > budget) {
      std::tie(strength_, rows_, selected_) = fitting;
      break;
    }
  }
  if (strength_ < highest) {
    draft_.warnings.push_back(
        fmt::format("strength {} does not fit a budget of {}, so this is strength {}.", highest,
                    count_of(budget, "case"), strength_));
  }
}

void Plan::warn_of_lone_strengths() {
  for (const Slot& slot : model().slots) {
    const auto peers = std::ranges::count_if(model().slots, [&](const Slot& other) {
      return other.strength_or(strength_) >= slot.strength;
    });
    if (strength_ > 0 && std::cmp_less(peers, slot.strength)) {
      draft_.warn(slot.offset,
                  fmt::format("'{0}' has strength {1}, but that takes {1} parameters with '@ {1}' "
                              "or more. Give it to others too, or raise --strength.",
                              slot.name, slot.strength));
    }
  }
}

void Plan::select() {
  if (settings_.budget.value_or(0) > 0) {
    select_within(*settings_.budget, settings_.strength.value_or(0));
  } else {
    select_at(settings_.strength.value_or(model().strength));
  }
  warn_of_lone_strengths();
}

std::string Plan::describe_reach() const {
  std::vector<std::string> parts;
  if (strength_ > 0) {
    parts.push_back(fmt::format("strength {}", strength_));
  }
  std::map<std::size_t, std::vector<std::string>> own_strengths;
  for (const Slot& slot : model().slots) {
    if (strength_ > 0 && slot.strength > 0 && slot.strength != strength_ && !slot.is_result) {
      own_strengths[slot.strength].push_back(slot.name);
    }
  }
  for (const auto& [strength, names] : own_strengths) {
    parts.push_back(fmt::format("strength {} for {}", strength, some_of(names, 3)));
  }
  for (const Slot& slot : model().slots) {
    if (slot.cover > 0) {
      parts.push_back(
          fmt::format("sequence strength {} for {}", std::min(slot.cover, slot.most), slot.name));
    }
  }
  return parts.empty() ? "full strength" : join(parts, ", ");
}

std::optional<Gap> Plan::gap() {
  return strength_ > 0 && strength_ < space_.layout.context_end
             ? gap_of(space_, rows_, strength_ + 1)
             : std::nullopt;
}

Case Plan::case_of(const Row& row, std::map<const Value*, std::size_t>& uses) const {
  constexpr std::size_t id_length = 12;
  Case one;
  std::vector<std::string> identity;
  for (std::size_t index = 0; index < model().slots.size(); ++index) {
    const Slot& slot = model().slots[index];
    const Chosen chosen = space_.layout.chosen_in(row, index);
    identity.push_back(fmt::format("{}/{}", slot.name, chosen.size()));
    one.cells.emplace_back();
    for (const std::uint32_t position : chosen) {
      const Value& value = slot.values[position];
      identity.push_back(value.name());
      one.cells.back().push_back(
          value.names[value.names.size() > 1 ? uses[&value]++ % value.names.size() : 0]);
      one.negative = value.is_negative ? one.cells.size() - 1 : one.negative;
    }
    if (slot.moment != Moment::unsaid) {
      const auto moment = space_.layout.moment_in(row, index);
      identity.push_back(std::to_string(moment.value_or(0)));
      one.cells.emplace_back(moment ? 1 : 0, identity.back());
    }
  }
  one.id = hash_of_parts(identity).substr(0, id_length);
  return one;
}

std::vector<Case> Plan::cases(std::size_t limit, std::size_t most) {
  if (limit > most && selected_ > most) {
    throw refusal(
        "{} has {} cases at {}, and the limit is {}.\nChoose a --strength for the context, a "
        "--sequence-strength for the sequences, or a --budget.",
        source_.name, to_text(selected_), describe_reach(), with_commas(most));
  }
  std::vector<Case> cases;
  std::map<const Value*, std::size_t> uses;
  for (std::size_t index = 0; index < rows_.size() && cases.size() < limit; ++index) {
    crossing_.each(rows_[index], [&](const Row& row) {
      cases.push_back(case_of(row, uses));
      cases.back().number = cases.size();
      return cases.size() < limit;
    });
  }
  return cases;
}

} // namespace assay::scenario
