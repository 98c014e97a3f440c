#include "cluster/shard_file.h"

#include "support/base64.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"
#include "support/user_files.h"

#include <algorithm>

namespace assay {

ASSAY_SERIALIZABLE(Judgment, equivalent, reason, author, date, mutant, code_hash)
ASSAY_SERIALIZABLE(ShardFile, result, positions, whole, fingerprint, judgments)

namespace {

constexpr int format_version = 1;

/// Whoever reads the file and `merge` must see the same.
bool agrees_with(const Json& document, const RunResult& result) {
  const auto is_same = [](const Json& shown, const MutantResult& one) {
    return shown.at("id") == valid_utf8(one.mutant.id) &&
           (shown.at("status") == name_of(one.verdict.status) ||
            (shown.at("status") == name_of(Status::equivalent) &&
             is_undetected(one.verdict.status)));
  };
  const Json& mutants = document.at("mutants");
  const Json& shard = document.at("shard");
  return result.shard && shard.at("number") == result.shard->number &&
         shard.at("count") == result.shard->count &&
         std::equal(mutants.begin(), mutants.end(), result.mutants.begin(), result.mutants.end(),
                    is_same);
}

std::optional<ShardFile> shard_in(const Json& document) {
  try {
    const Json& fields = document.at("shard");
    const std::string bytes = from_base64(fields.at("data").get<std::string>()).value_or("");
    if (fields.at("checksum") != hash_of(bytes)) {
      return std::nullopt;
    }
    auto shard = unpack(bytes).get<ShardFile>();
    return agrees_with(document, shard.result) ? std::optional(std::move(shard)) : std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

Json parse_result(const std::string& name) {
  try {
    return Json::parse(read_named_file(name));
  } catch (const Json::exception& error) {

    throw bad_input("{} is not JSON, or has been cut short: {}", name, printable(cause_of(error)));
  }
}

} // namespace

void add_shard_data(OrderedJson& document, const ShardFile& shard) {
  const std::string bytes = pack(shard);
  OrderedJson& fields = document["shard"];
  fields["format"] = format_version;
  fields["checksum"] = hash_of(bytes);
  fields["data"] = to_base64(bytes);
}

ShardFile read_shard_file(const std::string& name) {
  const Json document = parse_result(name);
  if (!document.contains("schema") || !document.contains("mutants")) {
    throw bad_input(
        "{} is not a result of assay. Give what 'assay run --shard K/N --json FILE' wrote.", name);
  }
  if (!document.contains("shard") || !document["shard"].contains("data")) {
    throw refusal("{} is not a shard. Give only what 'assay run --shard K/N --json FILE' wrote.",
                  name);
  }
  if (const Json format = document["shard"].value("format", Json());
      format.is_number() && format > format_version) {
    throw bad_input("{} was written by a newer assay: its format is version {}, and this assay "
                    "reads up to {}. Upgrade assay.",
                    name, format.dump(), format_version);
  }
  std::optional<ShardFile> shard = shard_in(document);
  if (!shard) {
    throw refusal("{} is damaged, or has been edited. Run that shard again.", name);
  }
  shard->name = name;
  return std::move(*shard);
}

} // namespace assay
