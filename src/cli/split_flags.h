// The flags with which `run` decides only a part of the mutants, or has other machines decide them.
#pragma once

#include "cli/command.h"
#include "workflows/sampling.h"

namespace assay {

class SplitFlags {
public:
  /// With `own` in front.
  std::vector<Option> options(std::vector<Option> own);
  /// Throws for flags that make no sense, alone or together.
  void prepare();

  const std::optional<Shard>& shard() const { return shard_; }
  const std::optional<SampleRequest>& sample() const { return sample_; }
  bool uses_slurm() const { return executor_ == "slurm"; }
  /// Null for this machine.
  std::shared_ptr<Cluster> cluster(Session& session) const;

private:
  void prepare_sample();
  void check_executor() const;

  std::optional<std::uint64_t> size_;
  std::optional<std::string> budget_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::string> shard_text_;
  std::string executor_ = "local";
  std::optional<std::uint64_t> shards_;
  std::vector<std::string> sbatch_;

  std::optional<Shard> shard_;
  std::optional<SampleRequest> sample_;
};

} // namespace assay
