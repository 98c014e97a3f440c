#include "fuzz/checkpoint.h"

#include "fuzz/dictionary.h"
#include "fuzz/program_files.h"
#include "sandbox/reads.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/interrupt.h"

#include <algorithm>

namespace assay {
namespace {

constexpr int fuzz_checkpoint_version = 1;

/// Without the shrunk form, which a replay may add without changing what the campaign finds.
std::string identity_of(const LedgerEntry& entry) {
  return hash_of_parts({entry.cause, entry.input});
}

/// The file is a head, steps as `[SERIES, INDEX, RESULT]`, `{"entry": IDENTITY}` for each failure
/// that went into the ledger, and `{"read": HEX, "version": VERSION}` for all that runs have
/// consulted.
struct Interrupted {
  CampaignStart start;
  std::set<std::string> own_entries;
  std::map<std::string, std::string> read_versions;
  std::map<std::string, std::vector<std::pair<std::size_t, Json>>> steps;
  std::string whole_lines;

  void read_head(const Json& head) {
    start = {head.at("fingerprint"), head.at("environment")};
    for (const Json& entry : head.at("ledger")) {
      start.ledger.push_back(
          {from_hex(entry.at(1).get<std::string>()).value(),
           entry.at(2).is_null() ? std::nullopt : from_hex(entry.at(2).get<std::string>()),
           entry.at(0)});
    }
  }

  void read_line(const Json& line, std::string_view text) {
    if (whole_lines.empty()) {
      read_head(line);
    } else if (line.is_array()) {
      steps[line.at(0).get<std::string>()].emplace_back(line.at(1).get<std::size_t>(), line.at(2));
    } else if (line.contains("read")) {
      read_versions[from_hex(line.at("read").get<std::string>()).value()] = line.at("version");
    } else {
      own_entries.insert(line.at("entry").get<std::string>());
    }
    whole_lines.append(text).push_back('\n');
  }

  /// The campaign's own failures may be missing, since it adds them again.
  bool fits(const std::vector<LedgerEntry>& ledger) const {
    std::set<std::string> missing;
    for (const LedgerEntry& entry : start.ledger) {
      missing.insert(identity_of(entry));
    }
    for (const LedgerEntry& entry : ledger) {
      const std::string identity = identity_of(entry);
      if (missing.erase(identity) == 0 && !own_entries.contains(identity)) {
        return false;
      }
    }
    return missing.empty();
  }
};

/// Nothing if it is damaged or from a newer assay. All that it holds can be made again.
std::optional<Interrupted> read_interrupted(std::string_view text, const fs::path& file) {
  Interrupted earlier;
  try {
    read_json_lines(text, file, {"fuzz_checkpoint", fuzz_checkpoint_version},
                    std::bind_front(&Interrupted::read_line, &earlier));
  } catch (const Error&) {
    return std::nullopt;
  }
  return earlier;
}

/// Empty if it has none.
std::string reason_to_start_anew(const std::optional<Interrupted>& earlier,
                                 const CampaignStart& now, const fs::path& project) {
  if (!earlier) {
    return "The record of the interrupted campaign cannot be read";
  }
  if (earlier->start.fingerprint != now.fingerprint) {
    return "The interrupted campaign had other inputs or another program";
  }
  if (earlier->start.environment != now.environment) {
    return "The environment has changed since the interruption";
  }
  for (const auto& [read, version] : earlier->read_versions) {
    if (version_of_read(read, project) != version) {
      return fmt::format("The program uses {}, which has changed",
                         fs::path(path_of_read(read)).filename().native());
    }
  }
  return earlier->fits(now.ledger) ? "" : "The ledger has changed since the interruption";
}

} // namespace

std::optional<std::vector<LedgerEntry>> FuzzCheckpoint::resume(const CampaignStart& now,
                                                               Console& console) {
  const std::optional<std::string> text = try_read_file(file_);
  if (!text) {
    return std::nullopt;
  }
  std::optional<Interrupted> earlier = read_interrupted(*text, file_);
  if (const std::string reason = reason_to_start_anew(earlier, now, project_); !reason.empty()) {
    console.note(fmt::format("{}, so this starts anew.", reason));
    return std::nullopt;
  }
  for (const auto& [read, version] : earlier->read_versions) {
    reads_.insert(read);
  }
  done_ = std::move(earlier->steps);
  for (auto& [series, steps] : done_) {
    std::ranges::sort(steps, {}, &Step::first);
  }
  writer_.emplace(file_, earlier->whole_lines);
  return std::move(earlier->start.ledger);
}

void FuzzCheckpoint::begin(const CampaignStart& start) {
  Json entries = Json::array();
  for (const LedgerEntry& entry : start.ledger) {
    entries.push_back(Json::array(
        {entry.cause, to_hex(entry.input), entry.shrunk ? Json(to_hex(*entry.shrunk)) : Json()}));
  }
  writer_.emplace(file_, line_of({{"assay_fuzz_checkpoint", fuzz_checkpoint_version},
                                  {"fingerprint", start.fingerprint},
                                  {"environment", start.environment},
                                  {"ledger", entries}}));
}

std::size_t FuzzCheckpoint::count_done(const std::string& series) const {
  return done_.contains(series) ? done_.at(series).size() : 0;
}

const Json* FuzzCheckpoint::find(const std::string& series, std::size_t index) const {
  if (!done_.contains(series)) {
    return nullptr;
  }
  const std::vector<Step>& steps = done_.at(series);
  const auto found = std::ranges::lower_bound(steps, index, {}, &Step::first);
  return found != steps.end() && found->first == index ? &found->second : nullptr;
}

Json FuzzCheckpoint::step(const std::string& series, std::size_t index,
                          const std::function<Json()>& run) {
  if (const Json* known = find(series, index)) {
    return *known;
  }
  Json result = run();
  throw_if_interrupted(); // The same signal may have ended the program.
  if (writer_) {
    writer_->append(line_of(OrderedJson::array({series, index, result})));
  }
  return result;
}

void FuzzCheckpoint::note_entry(const LedgerEntry& entry) {
  if (writer_) {
    writer_->append(line_of({{"entry", identity_of(entry)}}));
  }
}

void FuzzCheckpoint::note_reads(const std::vector<std::string>& reads) {
  // Held while a file is hashed, so that no other thread records a step that rests on it first.
  const std::scoped_lock lock(reads_mutex_);
  for (const std::string& read : reads) {
    if (writer_ && reads_.insert(read).second) {
      writer_->append(
          line_of({{"read", to_hex(read)}, {"version", version_of_read(read, project_)}}));
    }
  }
}

Json stored_response(const Response& response) {
  if (response.answer != Answer::failure) {
    return response.answer == Answer::accepted;
  }
  return {{"cause", response.cause},
          {"output", response.output},
          {"may_be_machine", response.may_be_machine},
          {"unsteady", response.is_unsteady}};
}

Response restored_response(const Json& stored) {
  if (stored.is_boolean()) {
    return {stored.get<bool>() ? Answer::accepted : Answer::rejected};
  }
  return {Answer::failure, stored.at("cause"), stored.at("output"), stored.at("may_be_machine"),
          stored.at("unsteady")};
}

} // namespace assay
