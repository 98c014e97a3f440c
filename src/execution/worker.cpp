#include "execution/worker.h"

#include "frameworks/case_log.h"
#include "helper/shim_protocol.h"
#include "support/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay {

Worker::Worker(const WorkerSite& site, const Sandbox& sandbox, const fs::path& folder)
    : io_(site.copy.io), has_random_addresses_(site.has_random_addresses), slowness_(site.slowness),
      copy_(sandbox, site.copy, folder, site.note_reads),
      state_(copy_.actual_path(io_ / "state"), site.points, site.watched) {}

void Worker::arm(Arming arming) {
  arming.cpu_seconds *= slowness_;
  state_.arm(arming);
}

ProcessResult Worker::run(Request request) {
  Environment& environment = request.command.environment;
  environment[ASSAY_STATE_VARIABLE] = io_ / "state";
  const auto redirect = [&](const char* name, const fs::path& folder) {
    if (value_in(environment, name) ==
        value_in(inherited_, name)) { // Or the test has its own idea.
      environment[name] = folder;
    }
  };
  const fs::path temporary = copy_.temporary_folder();
  redirect("TMPDIR", temporary);
  redirect("TEST_TMPDIR", temporary / "");
  redirect("HOME", copy_.home_folder());
  environment["PWD"] = request.command.directory;
  // By default a report of undefined behaviour is only printed. A later setting wins over this one.
  prepend_to(environment, "UBSAN_OPTIONS", "halt_on_error=1");
  if (environment.contains(ASSAY_HELPER_VARIABLE)) {
    environment[ASSAY_LOG_VARIABLE] = io_ / "compiler.log";
  }
  if (environment.contains(ASSAY_CASES_VARIABLE)) {
    environment[ASSAY_CASES_VARIABLE] = io_ / "cases";
  }
  request.has_fixed_addresses = !has_random_addresses_;
  request.limits.seconds *= slowness_;
  request.limits.cpu_seconds *= slowness_;
  request.grace_seconds *= slowness_;
  ProcessResult result = copy_.executor().run(request);
  result.used.seconds /= slowness_;
  result.used.cpu_seconds /= slowness_;
  copy_.note_reads_of(result);
  result.lookups.reset();
  if (result.ending == Ending::not_started && !request.start_server &&
      request.lead == Leading::none) {
    stop_servers();
  }
  return result;
}

bool Worker::serve(const Command& command, const Limits& limits) {
  constexpr std::size_t most_servers = 64;
  const std::string key = server_key(command);
  if (served_.contains(key)) {
    return true;
  }
  if (served_.size() >= most_servers) {
    stop_servers();
  }
  if (!run({.command = command, .limits = limits, .start_server = true}).succeeded()) {
    return false;
  }
  served_.insert(key);
  return true;
}

void Worker::stop_servers() {
  copy_.executor().stop();
  served_.clear();
}

void Worker::run_in_turn(const std::string& name, const std::function<void()>& attempt) {
  copy_.executor().run_in_turn(name, attempt, [&] {
    stop_servers();
    state_.arm({});
    clean();
  });
}

void Worker::clean() {
  if (copy_.restore()) {
    stop_servers();
  }
}

bool Worker::has_compiled() const {
  return fs::remove(actual_path(io_ / "compiler.log"));
}

void Worker::show_user_text(const fs::path& path, std::string_view text, bool keeps_mutant) const {
  const fs::path file = actual_path(path);
  const std::optional<FileStamp> stamp = stamp_of(file);
  // A file that holds a mutant has no hooks.
  if (stamp && (!keeps_mutant || contains(read_file(file), "__ASSAY_"))) {
    write_file(file, text);
    set_modified(file, stamp->modified);
  }
}

void Worker::make_folder(const std::string& name) const {
  fs::create_directories(actual_path(fs::path(copy_.site().shown_at) / name));
}

fs::path Worker::report_path() const {
  return io_ / "report.xml";
}

fs::path Worker::offer_file(const std::string& name, std::string_view content) const {
  write_file(actual_path(io_ / name), content);
  return io_ / name;
}

Arguments Worker::ask_to_list(const Framework& framework) const {
  if (!framework.is_asked_by_file) {
    return framework.list_arguments(report_path());
  }
  offer_file("cases", choice_to_list(report_path()));
  return {};
}

Arguments Worker::ask_to_run(const Framework& framework,
                             const std::vector<std::string>& cases) const {
  if (!framework.is_asked_by_file) {
    return framework.run_arguments(cases, report_path());
  }
  offer_file("cases", choice_to_run(cases, report_path()));
  return {};
}

fs::path Worker::actual_path(const fs::path& path) const {
  return copy_.actual_path(path);
}

std::string Worker::take_file(const fs::path& path) const {
  // By its name or through a link, it may be a file of the user's, which no test can have written.
  std::error_code ignored;
  const fs::path actual = actual_path(path);
  const fs::path folder = fs::weakly_canonical(actual.parent_path(), ignored);
  const auto holds_it = [&](const fs::path& own) {
    return relative_inside(folder, fs::weakly_canonical(actual_path(own), ignored)).has_value();
  };
  if (!holds_it(copy_.site().shown_at) && !holds_it(io_)) {
    return "";
  }
  std::string content = try_read_file(actual).value_or("");
  fs::remove(actual, ignored);
  return content;
}

Workers make_workers(const LockedProject& project, const WorkerSite& site, std::size_t wanted,
                     std::size_t first) {
  const std::size_t count =
      std::clamp<std::size_t>(wanted, 1, project.sandbox.is_off() ? 1 : project.jobs);
  Workers workers;
  for (std::size_t number = first; number < first + count; ++number) {
    workers.push_back(std::make_unique<Worker>(
        site, project.sandbox, project.private_folder(site.copy.shown_at, "workers", number)));
  }
  return workers;
}

} // namespace assay
