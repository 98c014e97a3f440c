#include "cli/split_flags.h"

#include "cluster/cluster.h"
#include "support/text.h"

namespace assay {
namespace {

constexpr long long most_shards = 10'000;

Shard parse_shard(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const long long number = parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : 0;
  const long long count = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
  if (number < 1 || number > count || count > most_shards) {
    throw bad_input(
        "--shard takes K/N, such as 2/4, with K from 1 to N and N at most {}; not '{}'.",
        with_commas(most_shards), text);
  }
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

} // namespace

std::vector<Option> SplitFlags::options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--sample", "N", "Estimate the score from N mutants, drawn at random", &size_},
              {"--budget", "TIME",
               "Estimate the score from as many mutants as fit in TIME, such as 5m", &budget_},
              {"--seed", "N", "Which sample to draw (default: 1)", &seed_},
              {"--shard", "K/N", "Decide only the Kth of N parts, for 'assay merge'", &shard_text_},
              {"--executor",
               "NAME",
               "Where mutants run: local (the default), or slurm",
               &executor_,
               {"local", "slurm"}},
              {"--shards", "N", "The size of Slurm's job array (default: 16)", &shards_},
              {"--sbatch", "OPTION",
               "Pass this on to sbatch; join it to the flag with an equals sign", &sbatch_}});
  return own;
}

void SplitFlags::prepare() {
  prepare_sample();
  check_executor();
  if (shard_text_) {
    shard_ = parse_shard(*shard_text_);
  }
  if (shard_ && sample_) {
    throw bad_input("--shard cannot go with --sample or --budget: merge needs every mutant.");
  }
}

void SplitFlags::prepare_sample() {
  if (!size_ && !budget_) {
    if (seed_) {
      throw bad_input("--seed chooses a sample, so it needs --sample or --budget.");
    }
    return;
  }
  sample_ = {
      .seed = seed_.value_or(1), .size = size_, .seconds = parse_duration(budget_.value_or(""))};
  if (size_ == 0) {
    throw bad_input("--sample must be at least 1.");
  }
  if (budget_ && sample_->seconds.value_or(0) <= 0) {
    throw bad_input("--budget takes a time such as 90s, 5m or 1h30m; not '{}'.", *budget_);
  }
}

void SplitFlags::check_executor() const {
  if (!uses_slurm() && (shards_ || !sbatch_.empty())) {
    throw bad_input(
        "--shards and --sbatch need --executor slurm. For one part of a run, use --shard K/N.");
  }
  if (shards_ && (*shards_ < 1 || *shards_ > most_shards)) {
    throw bad_input("--shards must be from 1 to {}.", with_commas(most_shards));
  }
  if (uses_slurm() && budget_) {
    throw bad_input("--budget cannot go with --executor slurm, whose queue takes a time of its "
                    "own. Use --sample.");
  }
}

std::shared_ptr<Cluster> SplitFlags::cluster(Session& session) const {
  if (!uses_slurm()) {
    return nullptr;
  }
  return std::make_shared<Cluster>(session.project, session.log.console,
                                   SlurmOptions{shards_.value_or(SlurmOptions().shards), sbatch_});
}

} // namespace assay
