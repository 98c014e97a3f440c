#include "incremental/cache.h"

#include "helper/compiler_line.h"
#include "sandbox/reads.h"
#include "support/hash.h"
#include "support/packed_list.h"

#include <utility>

namespace assay {
namespace {

/// Another build of assay may find other mutants or verdicts, so each key includes this one's
/// stamp.
std::string key_of(const Json& parts) {
  static const FileStamp program = [] {
    std::error_code ignored;
    return stamp_of(fs::read_symlink("/proc/self/exe", ignored)).value_or(FileStamp());
  }();
  return hash_of(pack({program.size, program.modified, parts}));
}

Json stored_form_of(Plan plan) {
  Json mutants = packed_list(std::exchange(plan.mutants, {}));
  const auto hooks = std::exchange(plan.hooks, {});
  Json stored = plan;
  stored["mutants"] = std::move(mutants);
  for (const auto& [file, list] : hooks) {
    stored["hooks"][file] = packed_list(list);
  }
  return stored;
}

} // namespace

template <typename Value>
std::optional<Value> Cached<Value>::find() const {
  const std::optional<Json> stored = is_hidden_ ? std::nullopt : store_.cached(slot_, key_);
  return stored ? std::optional(stored->get<Value>()) : std::nullopt;
}

template <typename Value>
void Cached<Value>::keep(const Value& value) const {
  if constexpr (std::is_same_v<Value, Plan>) {
    store_.save_cached(slot_, key_, stored_form_of(value));
  } else {
    store_.save_cached(slot_, key_, value);
  }
}

template class Cached<Plan>;
template class Cached<BrokenHooks>;
template class Cached<std::set<std::string>>;
template class Cached<StoredAnswers>;
template class Cached<ProgramVersions>;
template class Cached<std::map<std::string, std::string>>;
template class Cached<std::string>;
template class Cached<RunOrigin>;

Cached<Plan> Cache::plan(const PlanInput& input, const FileRoles& roles) {
  return {store_, "plan", version_of_parse(input, roles), is_fresh_};
}

/// A new header can take the place of one that a unit read, so the headers' names are in the key.
void Cache::remember_units(PlanInput& input, const FileRoles& roles) {
  FileRoles headers = roles;
  std::erase_if(headers, [](const auto& file) { return is_source_file(file.first); });
  const auto unit = [this, key = key_of({input.selected, headers, input.settings,
                                         input.surroundings})](const std::string& slot) {
    return Cached<std::string>(store_, "unit/" + slot, key, is_fresh_);
  };
  input.keep = [unit](const std::string& slot, const std::string& bytes) {
    unit(slot).keep(bytes);
  };
  input.recall = [unit](const std::string& slot) { return unit(slot).find(); };
}

Cached<BrokenHooks> Cache::broken_hooks(const PlanInput& input) {
  return {store_, "culprits", key_of({input.surroundings}), is_fresh_};
}

Cached<std::set<std::string>> Cache::slow_tests() {
  return {store_, "slow tests", ""};
}

Cached<StoredAnswers> Cache::answers(const std::string& question, const ParseResult& parsed,
                                     const Inventory& inventory) {
  return {store_, question,
          key_of({parsed.input.units, parsed.input.settings, parsed.input.surroundings,
                  foreign_inputs(parsed, inventory)}),
          is_fresh_};
}

Cached<ProgramVersions> Cache::programs(const ParseResult& parsed, const Texts& shown) {
  return {store_, "programs", key_of({parsed.version, shown})};
}

Cached<std::string> Cache::build_epoch() {
  return {store_, "epoch", ""};
}

/// What builds consult grows with each incremental one, so no hash of all that would last.
std::string Cache::machine_epoch(const std::map<std::string, std::string>& consulted) {
  const Cached<std::map<std::string, std::string>> inputs(store_, "build inputs", "");
  const Cached<std::string> epoch(store_, "machine", "");
  auto known = inputs.find().value_or(std::map<std::string, std::string>());
  if (std::ranges::any_of(
          known, [](const auto& read) { return state_of_read(read.first) != read.second; })) {
    epoch.keep(hash_of(pack({epoch.find().value_or(""), known})));
    known.clear();
  }
  known.insert(consulted.begin(), consulted.end());
  inputs.keep(known);
  outside.merge(known);
  return epoch.find().value_or("");
}

Cached<RunOrigin> Cache::last_run(const RunKey& key, const fs::path& root, bool is_confined,
                                  const Environment& environment) {
  return {store_, "origin", key_of({key, root.string(), is_confined, environment})};
}

std::map<std::string, StoredVerdict> Cache::verdicts(const VerdictKey& key) {
  const std::string hash = key_of(key);
  return store_.resume(hash, is_fresh_ && emptied_.insert(hash).second);
}

void Cache::keep_verdict(const VerdictKey& key, const std::string& name,
                         const StoredVerdict& stored) {
  store_.save_verdict(key_of(key), name, stored.verdict, stored.fingerprint);
}

std::string version_of_parse(const PlanInput& input, const FileRoles& roles) {
  return key_of({input.units, roles, input.settings, input.surroundings});
}

std::map<std::string, std::string> foreign_inputs(const ParseResult& parsed,
                                                  const Inventory& inventory) {
  std::map<std::string, std::string> inputs = parsed.plan.inputs;
  std::erase_if(inputs, [&](const auto& input) {
    const auto own = inventory.find(relative_to(input.first, parsed.input.root));
    return own != inventory.end() && own->second.kind == ProjectFile::Kind::file;
  });
  return inputs;
}

} // namespace assay
