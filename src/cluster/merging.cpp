#include "cluster/merging.h"

#include "analysis/score.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

void check_same_run(const ShardFile& first, const ShardFile& other) {
  if (first.result.shard->count != other.result.shard->count) {
    throw refusal("{} is one of {}, and {} one of {}. Run them all with the same N in --shard K/N.",
                  first.name, count_of(first.result.shard->count, "shard"), other.name,
                  other.result.shard->count);
  }
  std::vector<std::string> differing;
  for (const auto& [part, hash] : first.fingerprint) {
    const auto same = other.fingerprint.find(part);
    if (same == other.fingerprint.end() || same->second != hash) {
      differing.push_back(part);
    }
  }
  if (first.judgments != other.judgments) {
    differing.emplace_back("judgments");
  }
  if (first.result.scope != other.result.scope ||
      (differing.empty() && first.whole != other.whole)) {
    differing.emplace_back("scope");
  }
  if (!differing.empty()) {
    throw refusal("{} and {} are not shards of the same run. They differ in: {}.\n"
                  "Run every shard on the same commit, with the same options.",
                  first.name, other.name, join(differing, ", "));
  }
}

/// They are in order.
void check_each_once(const std::vector<ShardFile>& shards) {
  const auto number_of = [](const ShardFile& shard) { return shard.result.shard->number; };
  const std::size_t count = shards.front().result.shard->count;
  if (const auto twice = std::ranges::adjacent_find(shards, {}, number_of); twice != shards.end()) {
    throw refusal("{} and {} overlap: both are shard {} of {}. Give each shard once.", twice->name,
                  std::next(twice)->name, number_of(*twice), count);
  }
  std::vector<std::string> missing;
  for (std::size_t number = 1; number <= count; ++number) {
    if (!std::ranges::binary_search(shards, number, {}, number_of)) {
      missing.push_back(fmt::format("{}/{}", number, count));
    }
  }
  if (!missing.empty()) {
    throw refusal("{} of the {} {} missing: {}. Run what is missing, and give them all.",
                  with_commas(missing.size()), count_of(count, "shard"),
                  missing.size() == 1 ? "is" : "are", some_of(missing, 10));
  }
}

std::vector<MutantResult> take_mutants(std::vector<ShardFile>& shards) {
  std::vector<MutantResult> mutants(shards.front().whole);
  std::vector<int> owners(mutants.size());
  for (ShardFile& shard : shards) {
    for (std::size_t index = 0; index < shard.positions.size(); ++index) {
      ++owners.at(shard.positions[index]);
      mutants.at(shard.positions[index]) = std::move(shard.result.mutants.at(index));
    }
  }
  if (std::ranges::count(owners, 1) != std::ssize(owners)) {
    throw refusal(
        "the shards overlap, or leave mutants out: their machines split the run differently.\n"
        "Run every shard with the same compiler and the same build of assay.");
  }
  return mutants;
}

void add_to(RunResult& merged, RunResult& shard) {
  merged.files.merge(shard.files); // For a change, each has the files of its own mutants.
  for (const auto texts : {&RunResult::warnings, &RunResult::broken_entries}) {
    for (const std::string& text : shard.*texts) {
      if (std::ranges::count(merged.*texts, text) == 0) {
        (merged.*texts).push_back(text);
      }
    }
  }
  for (const PhaseTime& time : shard.times) {
    auto total = std::ranges::find(merged.times, time.phase, &PhaseTime::phase);
    if (total == merged.times.end()) {
      total = merged.times.insert(total, {time.phase});
    }
    total->seconds += time.seconds;
    total->cpu_seconds += time.cpu_seconds;
  }
}

} // namespace

RunResult merge_shards(std::vector<ShardFile> shards) {
  std::ranges::stable_sort(shards, {},
                           [](const ShardFile& shard) { return shard.result.shard->number; });
  for (const ShardFile& shard : shards) {
    check_same_run(shards.front(), shard);
  }
  check_each_once(shards);
  std::vector<MutantResult> mutants = take_mutants(shards);
  RunResult merged = std::move(shards.front().result);
  std::for_each(shards.begin() + 1, shards.end(),
                [&](ShardFile& shard) { add_to(merged, shard.result); });
  merged.mutants = std::move(mutants);
  merged.shard.reset();
  merged.chosen_from = 0;
  if (merged.scope.empty()) {
    refuse_if_none_compiles(merged);
  }
  return merged;
}

} // namespace assay
