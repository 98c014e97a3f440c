// What a shard's JSON result carries for `assay merge`, beside the fields that scripts read.
#pragma once

#include "equivalence/judgments.h"
#include "support/json.h"

namespace assay {

struct ShardFile {
  RunResult result;
  /// Where each of the result's mutants stands among those of the whole run, which has `whole`.
  std::vector<std::size_t> positions;
  std::size_t whole = 0;
  /// A hash of each thing that all shards must have in common, by its name in a message.
  std::map<std::string, std::string> fingerprint;
  Judgments judgments;
  std::string name; ///< Of the file that it was read from.
};

/// `document` is the JSON result of the shard's run.
void add_shard_data(OrderedJson& document, const ShardFile& shard);

/// Throws for a file that is no shard, and refuses one that is damaged or has been edited.
ShardFile read_shard_file(const std::string& name);

} // namespace assay
