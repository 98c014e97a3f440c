#include "fuzz/ledger.h"

#include "fuzz/dictionary.h"
#include "fuzz/generator.h"
#include "support/descriptor.h"
#include "support/error.h"
#include "support/json_lines.h"
#include "support/output_file.h"
#include "support/secrets.h"
#include "support/text.h"
#include "support/user_files.h"
#include "support/version.h"

#include <fcntl.h>

#include <stdexcept>
#include <utility>

namespace assay {
namespace {

constexpr int ledger_version = 1;

std::string bytes_in(const Json& digits) {
  std::optional<std::string> bytes = from_hex(digits.get<std::string>());
  if (!bytes) {
    throw std::invalid_argument("an input is not in pairs of hexadecimal digits");
  }
  return std::move(*bytes);
}

/// What decides whether an input fails.
Json contract_of(const FuzzSettings& settings) {
  return Json::array({settings.command, settings.libfuzzer, settings.argv, settings.input,
                      settings.reject_exits, settings.reject_output, settings.valid,
                      settings.oracle, settings.timeout});
}

} // namespace

FuzzSettings without_secrets(FuzzSettings settings) {
  const Secrets& secrets = Secrets::of_this_process();
  for (std::string& word : settings.argv) {
    word = secrets.hide(word, settings.variables);
  }
  for (std::string& one : settings.cases) {
    one = secrets.hide(one, settings.variables);
  }
  settings.oracle = secrets.hide(settings.oracle, settings.variables);
  return settings;
}

FuzzSettings with_secrets(FuzzSettings settings) {
  const Secrets& secrets = Secrets::of_this_process();
  const std::vector<std::string> variables = std::exchange(settings.variables, {});
  for (std::string& word : settings.argv) {
    word = secrets.reveal(word, variables);
  }
  for (std::string& one : settings.cases) {
    one = secrets.reveal(one, variables);
  }
  settings.oracle = secrets.reveal(settings.oracle, variables);
  return settings;
}

Ledger::Ledger(fs::path file) : file_(std::move(file)) {
  if (fs::is_directory(file_)) {
    throw bad_input("the ledger {} is a folder. Name a file.", file_.string());
  }
  constexpr std::size_t most_megabytes = 16384;
  const std::string bytes = fs::exists(file_) ? read_named_bytes(file_, most_megabytes) : "";
  std::string whole;
  read_json_lines(decode_text(bytes), file_,
                  {"ledger", ledger_version, "Repair it or take it out."},
                  [&](const Json& record, std::string_view line) {
                    if (!whole.empty()) {
                      read_line(record);
                    }
                    whole += fmt::format("{}\n", line);
                  });
  whole = whole.empty() ? line_of({{"assay_ledger", ledger_version}}) : whole;
  size_as_read_ = bytes.size();
  repaired_ = whole != bytes ? std::optional(whole) : std::nullopt;
}

void Ledger::read_line(const Json& line) {
  if (!line.is_object()) {
    throw std::invalid_argument("it is not a JSON object");
  }
  if (line.contains("campaign")) {
    settings_ = line.at("campaign").get<FuzzSettings>();
    return;
  }
  remember(
      {bytes_in(line.at("input_hex")),
       line.contains("shrunk_hex") ? std::optional(bytes_in(line.at("shrunk_hex"))) : std::nullopt,
       line.at("cause"), line.value("error", ""), line.value("seed", std::uint64_t{0}),
       line.value("target", "")});
}

bool Ledger::remember(const LedgerEntry& entry) {
  const auto [known, is_new] = positions_.try_emplace({entry.cause, entry.input}, entries_.size());
  if (is_new) {
    entries_.push_back(entry);
  } else if (entry.shrunk && !entries_[known->second].shrunk) {
    entries_[known->second].shrunk = entry.shrunk;
    return true;
  }
  return is_new;
}

void Ledger::begin(const FuzzSettings& settings) {
  const std::scoped_lock lock(mutex_);
  if (!settings_ || Json(*settings_) != Json(settings)) {
    is_contract_new_ = settings_ && contract_of(*settings_) != contract_of(settings);
    unwritten_ = line_of({{"campaign", Json(settings)}});
    settings_ = settings;
  }
}

void Ledger::renew_contract() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_contract_new_, false)) {
    append(std::exchange(unwritten_, ""));
  }
}

void Ledger::add(const LedgerEntry& entry) {
  const std::scoped_lock lock(mutex_);
  if (!remember(entry)) {
    return;
  }
  // The plain forms are for reading, and lose what is not UTF-8.
  OrderedJson record{
      {"cause", entry.cause}, {"input", entry.input}, {"input_hex", to_hex(entry.input)}};
  if (entry.shrunk) {
    record["shrunk"] = *entry.shrunk;
    record["shrunk_hex"] = to_hex(*entry.shrunk);
  }
  record.update({{"error", entry.error},
                 {"seed", entry.seed},
                 {"assay", assay_version()},
                 {"generator", generator_version},
                 {"target", entry.target}});
  append(std::exchange(unwritten_, "") + line_of(record));
}

void Ledger::append(const std::string& lines) {
  // Skip the repair if another assay has written since the file was read: its lines must stay.
  if (repaired_ && try_read_file(file_).value_or("").size() == size_as_read_) {
    fs::create_directories(fs::weakly_canonical(fs::absolute(file_)).parent_path());
    write_output(file_, *repaired_);
  }
  repaired_.reset();
  const Descriptor out(::open(file_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  const off_t size = ::lseek(out.get(), 0, SEEK_END);
  if (!out || !write_all(out.get(), lines) || ::fdatasync(out.get()) != 0) {
    const Error error = system_failure("write " + file_.string());
    std::ignore = ::ftruncate(out.get(), size); // Remove the partial line that a full disk left.
    throw Error(error);
  }
}

} // namespace assay
