#include "cluster/slurm_executor.h"

#include "cluster/balance.h"
#include "cluster/job_files.h"
#include "cluster/slurm.h"
#include "support/bundle.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/mapped.h"
#include "support/text.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <thread>

namespace assay {

namespace embedded {
std::string_view batch_script();
} // namespace embedded

namespace {

/// In microseconds, if each mutant survived.
std::uint64_t cost_of(const SwitchRun& run, const Probe& probe) {
  double seconds = 0;
  for (const SwitchTask& task : run) {
    for (const std::uint32_t batch : probe.deciding(probe.points[task.point])) {
      seconds += task.known ? 0 : probe.batches[batch].needs.seconds;
    }
  }
  return 1 + static_cast<std::uint64_t>(seconds * 1e6);
}

/// Other users' projects may have the same path, on machines of their own.
std::string job_name_for(const Project& project) {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return "assay-" +
         hash_of_parts({host.data(), std::to_string(::getuid()), project.root}).substr(0, 12);
}

class ArrayRun {
public:
  ArrayRun(const LockedProject& project, Console& console, const SlurmOptions& options,
           const DecisionSink& sink)
      : console_(console), helper_(project.tools.helper()), options_(options), sink_(sink),
        slurm_(job_name_for(project), options.sbatch),
        // A task of an earlier run may take a while to die, and must not write into this one.
        folder_(project.state_folder() / "slurm" /
                std::to_string(std::chrono::system_clock::now().time_since_epoch().count())) {}

  ArrayRun(const ArrayRun&) = delete;
  ArrayRun& operator=(const ArrayRun&) = delete;
  ~ArrayRun() { remove_job(folder_); }

  void run(const WorkerSite& site, const SwitchSetting& setting,
           const std::vector<SwitchRun>& runs) {
    prepare_folder();
    write_job(folder_, helper_, site, setting);
    divide(runs, setting.probe);
    for (Stopwatch since_asked; !shards_.empty();) {
      submit_idle();
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      throw_if_interrupted();
      take_decisions();
      // Ever more rarely, to spare the controller.
      if (since_asked.seconds() > std::clamp(clock_.seconds() / 20, 1.0, 30.0)) {
        find_lost();
        since_asked = {};
      }
    }
  }

private:
  struct OpenShard {
    std::vector<SwitchRun> runs;
    std::map<std::size_t, SwitchTask*> open; ///< By mutant.
    std::optional<ShardFiles> files;
    std::string task; ///< Slurm's name for it. Empty while it is not submitted.
    int fruitless_tries = 0;
  };

  void prepare_folder() const {
    std::error_code ignored;
    fs::remove_all(folder_.parent_path(), ignored);
    fs::create_directories(folder_);
    fs::permissions(folder_, fs::perms::owner_all); // The job holds the tests' environment.
    if (const auto bundle = bundle_folder()) {
      fs::create_symlink(*bundle / "assay", folder_ / "assay"); // A copy would lack its libraries.
    } else {
      fs::copy_file("/proc/self/exe", folder_ / "assay");
    }
    write_file(folder_ / "batch.sh", embedded::batch_script());
  }

  void divide(const std::vector<SwitchRun>& runs, const Probe& probe) {
    const std::vector<std::uint64_t> costs =
        mapped(runs, [&](const SwitchRun& run) { return cost_of(run, probe); });
    const std::vector<std::size_t> part_of = balance(costs, options_.shards);
    for (std::size_t index = 0; index < runs.size(); ++index) {
      shards_[part_of[index] + 1].runs.push_back(runs[index]);
    }
    for (auto& [number, shard] : shards_) {
      for (SwitchRun& run : shard.runs) {
        for (SwitchTask& task : run) {
          if (!task.known) {
            shard.open[task.mutant] = &task;
          }
        }
      }
    }
  }

  void submit_idle() {
    const fs::path submission = folder_ / std::to_string(submissions_ + 1);
    std::vector<std::size_t> numbers;
    for (auto& [number, shard] : shards_) {
      if (shard.task.empty()) {
        shard.files.emplace(submission, number).write_tasks(shard.runs);
        numbers.push_back(number);
      }
    }
    if (numbers.empty()) {
      return;
    }
    ++submissions_;
    const std::string job =
        slurm_.submit(numbers, submission, {folder_ / "batch.sh", folder_ / "assay", submission});
    for (const std::size_t number : numbers) {
      shards_[number].task = fmt::format("{}_{}", job, number);
    }
    console_.note(
        fmt::format("Submitted {} as Slurm job {}", count_of(numbers.size(), "shard"), job));
  }

  void take_decisions() {
    for (auto& entry : shards_) {
      OpenShard& shard = entry.second;
      shard.files->take_new([&](std::size_t mutant, const Decision& decision) {
        if (const auto task = shard.open.extract(mutant)) {
          task.mapped()->known = decision.verdict;
          shard.fruitless_tries = 0;
          sink_(mutant, decision);
        }
      });
    }
    std::erase_if(shards_, [](const auto& shard) { return shard.second.open.empty(); });
  }

  void find_lost() {
    constexpr double longest_silence = 600;
    const auto live = slurm_.live_tasks();
    if (!live && since_answered_.seconds() > longest_silence) {
      throw failure("squeue has failed for {}. The next run resumes from here.",
                    format_duration(longest_silence));
    }
    if (!live) {
      return;
    }
    since_answered_ = {};
    take_decisions(); // The last ones of a task that has just ended.
    for (auto& [number, shard] : shards_) {
      if (const auto task = live->find(shard.task); task == live->end()) {
        note_loss(number, shard);
      } else if (!task->second.empty() && task->second != "None" &&
                 reasons_.insert(task->second).second) {
        console_.note(
            fmt::format("Shards are waiting in Slurm's queue ({})", printable(task->second)));
      }
    }
  }

  void note_loss(std::size_t number, OpenShard& shard) const {
    constexpr int most_fruitless_tries = 3;
    if (++shard.fruitless_tries == most_fruitless_tries) {
      const std::string log = try_read_file(shard.files->log()).value_or("");
      throw failure(
          "shard {} was lost {} times in a row, last as Slurm job {}.\n{}The next run resumes from "
          "here.",
          number, most_fruitless_tries, shard.task,
          log.empty() ? "It wrote no log. Check that the nodes have the project at the same path.\n"
                      : quote_tail(log, 8));
    }
    console_.note(fmt::format("Shard {} (Slurm job {}) was lost with {} left; submitting it again",
                              number, shard.task, count_of(shard.open.size(), "mutant")));
    shard.task.clear();
  }

  Console& console_;
  fs::path helper_;
  const SlurmOptions& options_;
  const DecisionSink& sink_;
  Slurm slurm_;
  fs::path folder_;
  std::map<std::size_t, OpenShard> shards_; ///< By number, while they have open mutants.
  std::size_t submissions_ = 0;
  std::set<std::string> reasons_; ///< For waiting, that the user has been told.
  Stopwatch clock_;
  Stopwatch since_answered_;
};

} // namespace

SwitchExecutor slurm_executor(const LockedProject& project, Console& console,
                              SlurmOptions options) {
  require_slurm();
  if (project.sandbox.is_off()) {
    throw failure("--executor slurm needs the sandbox, to keep apart what the shards' tests write; "
                  "but assay.toml turns it off.");
  }
  return [&project, &console, options = std::move(options)](
             const WorkerSite& site, const SwitchSetting& setting,
             const std::vector<SwitchRun>& runs, const DecisionSink& sink) {
    ArrayRun(project, console, options, sink).run(site, setting, runs);
  };
}

} // namespace assay
