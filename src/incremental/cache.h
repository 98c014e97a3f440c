// Everything that one run keeps for the next to reuse. The arguments of each function of `Cache`
// are what its value depends on: if one of them differs, nothing is found.
#pragma once

#include "model/fingerprint.h"
#include "model/parse_result.h"
#include "project/file_roles.h"
#include "project/inventory.h"
#include "store/store.h"

namespace assay {

/// One stored value, with the key that it must have been stored under.
template <typename Value>
class Cached {
public:
  /// If it `is_hidden`, it can be kept but is never found.
  Cached(Store& store, std::string slot, std::string key, bool is_hidden = false)
      : store_(store), slot_(std::move(slot)), key_(std::move(key)), is_hidden_(is_hidden) {}

  const std::string& key() const { return key_; }
  std::optional<Value> find() const;
  void keep(const Value& value) const;

private:
  Store& store_;
  std::string slot_;
  std::string key_;
  bool is_hidden_;
};

/// The hooks that did not compile, by the hash of their file's text.
using BrokenHooks = std::map<std::string, std::set<std::string>>;

struct StoredAnswer {
  Version code = 0; ///< Of all that was compiled to give it.
  std::string text;
};
ASSAY_SERIALIZABLE(StoredAnswer, code, text)
using StoredAnswers = std::map<std::string, StoredAnswer>; ///< By mutant id.

/// By the path of each program, a version of its bytes.
using ProgramVersions = std::map<std::string, Version>;

/// The options that can change the result of a whole run.
struct RunKey {
  std::string engine;
  bool proves = false;
  bool matrix = false;
  std::vector<std::string> suites;
  std::vector<std::string> allow_skipped;
  bool sanitizes = false;
};
ASSAY_SERIALIZABLE(RunKey, engine, proves, matrix, suites, allow_skipped, sanitizes)

/// All else that the result of a whole run came from.
struct RunOrigin {
  std::map<std::string, std::string> files;     ///< The project's, with their versions.
  std::map<std::string, std::string> elsewhere; ///< Others that were used, with their stamps.
  std::set<std::string> outputs; ///< Those in the project that assay's results have gone to.
  std::string mark;              ///< The result's own `origin`.
};
ASSAY_SERIALIZABLE(RunOrigin, files, elsewhere, outputs, mark)

/// Verdicts are kept apart by these, so that one kind of run does not displace another's.
struct VerdictKey {
  std::string engine;
  bool matrix = false;
  std::vector<std::string> suites;
  bool is_of_base_revision = false;
  std::string shared_inputs; ///< See `Fingerprints`.
};
ASSAY_SERIALIZABLE(VerdictKey, engine, matrix, suites, is_of_base_revision, shared_inputs)

class Cache {
public:
  /// With `is_fresh`, nothing of an earlier command is found.
  Cache(Store& store, bool is_fresh) : store_(store), is_fresh_(is_fresh) {}

  bool is_fresh() const { return is_fresh_; }

  /// It is current only if the files in its `inputs` are unchanged too.
  Cached<Plan> plan(const PlanInput& input, const FileRoles& roles);
  /// Makes `input` recall and keep what the parser finds in each unit.
  void remember_units(PlanInput& input, const FileRoles& roles);
  Cached<BrokenHooks> broken_hooks(const PlanInput& input);
  /// Only a hint for the order in which tests start.
  Cached<std::set<std::string>> slow_tests();
  /// `question` tells those of the prover from the others.
  Cached<StoredAnswers> answers(const std::string& question, const ParseResult& parsed,
                                const Inventory& inventory);
  /// What the same code was built into before.
  Cached<ProgramVersions> programs(const ParseResult& parsed, const Texts& shown);
  /// Changes whenever the same code has been built into other programs.
  Cached<std::string> build_epoch();
  /// Changes whenever something that a build has consulted outside the project does. See
  /// `BuildRecord::outside`.
  std::string machine_epoch(const std::map<std::string, std::string>& consulted);
  Cached<RunOrigin> last_run(const RunKey& key, const fs::path& root, bool is_confined,
                             const Environment& environment);

  /// What this command's verdicts depend on outside the project, with the state of each. Among them
  /// may be `unknown_reads`.
  std::map<std::string, std::string> outside;

  /// By name. Each stands only while its own fingerprint does.
  std::map<std::string, StoredVerdict> verdicts(const VerdictKey& key);
  /// After `verdicts`, for the same key.
  void keep_verdict(const VerdictKey& key, const std::string& name, const StoredVerdict& stored);

private:
  Store& store_;
  bool is_fresh_;
  std::set<std::string> emptied_; ///< The keys whose verdicts are all from this command.
};

/// A hash of all that goes into a parse, except the files' texts.
std::string version_of_parse(const PlanInput& input, const FileRoles& roles);

/// Those of `Plan::inputs` that are not the project's own files: generated, or from elsewhere.
std::map<std::string, std::string> foreign_inputs(const ParseResult& parsed,
                                                  const Inventory& inventory);

} // namespace assay
