#include "cluster/cluster.h"

#include "cluster/balance.h"
#include "support/bundle.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/mapped.h"
#include "support/stopwatch.h"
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

/// Other users' projects may have the same path, on machines of their own.
std::string job_name_for(const Project& project) {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return "assay-" +
         hash_of_parts({host.data(), std::to_string(::getuid()), project.root}).substr(0, 12);
}

/// The check comes first, since a `Slurm` begins by cancelling the jobs of an earlier run.
Slurm slurm_for(const LockedProject& project, std::vector<std::string> sbatch_options) {
  if (project.sandbox.is_off()) {
    throw failure("--executor slurm needs the sandbox, to keep apart what the shards' tests write; "
                  "but assay.toml turns it off.");
  }
  return {job_name_for(project), std::move(sbatch_options),
          project.state_folder() / "slurm-clusters"};
}

class ArrayRun {
public:
  /// `folder` is the job's own, in that of the run.
  ArrayRun(Slurm& slurm, Console& console, fs::path folder, const AnswerSink& sink)
      : slurm_(slurm), console_(console), folder_(std::move(folder)), sink_(sink) {}

  ArrayRun(const ArrayRun&) = delete;
  ArrayRun& operator=(const ArrayRun&) = delete;
  ~ArrayRun() { remove_job(folder_); }

  void run(const Job& job, const std::vector<Task>& tasks, std::size_t shards) {
    write_job(folder_, job);
    divide(tasks, shards);
    for (Stopwatch since_asked; !shards_.empty();) {
      submit_idle();
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      throw_if_interrupted();
      take_answers();
      // Ever more rarely, to spare the controller.
      if (since_asked.seconds() > std::clamp(clock_.seconds() / 20, 1.0, 30.0)) {
        find_lost();
        since_asked = {};
      }
    }
  }

private:
  struct OpenShard {
    ShardWork work;
    std::set<std::size_t> open; ///< The mutants without an answer.
    std::optional<ShardFiles> files;
    std::string task; ///< Slurm's name for it. Empty while it is not submitted.
    int fruitless_tries = 0;
  };

  void divide(const std::vector<Task>& tasks, std::size_t shards) {
    const std::vector<std::size_t> part_of = balance(mapped(tasks, &Task::cost), shards);
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      OpenShard& shard = shards_[part_of[index]];
      shard.work.tasks.push_back(tasks[index].data);
      shard.open.insert(tasks[index].mutants.begin(), tasks[index].mutants.end());
    }
  }

  void submit_idle() {
    const fs::path submission = folder_ / std::to_string(submissions_ + 1);
    std::vector<std::size_t> numbers;
    for (auto& [number, shard] : shards_) {
      if (shard.task.empty()) {
        shard.files.emplace(submission, number).write_work(shard.work);
        numbers.push_back(number);
      }
    }
    if (numbers.empty()) {
      return;
    }
    ++submissions_;
    const fs::path programs = folder_.parent_path();
    const std::string job =
        slurm_.submit(numbers, submission, {programs / "batch.sh", programs / "assay", submission});
    for (const std::size_t number : numbers) {
      shards_[number].task = fmt::format("{}_{}", job, number);
    }
    console_.note(
        fmt::format("Submitted {} as Slurm job {}", count_of(numbers.size(), "shard"), job));
  }

  void take_answers() {
    for (auto& entry : shards_) {
      OpenShard& shard = entry.second;
      shard.files->take_new([&](std::size_t mutant, const Json& answer) {
        if (shard.open.erase(mutant) > 0) {
          shard.work.answers[mutant] = answer;
          shard.fruitless_tries = 0;
          sink_(mutant, answer);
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
    take_answers(); // The last ones of a task that has just ended.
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

  Slurm& slurm_;
  Console& console_;
  fs::path folder_;
  const AnswerSink& sink_;
  std::map<std::size_t, OpenShard> shards_; ///< By number, while they have open mutants.
  std::size_t submissions_ = 0;
  std::set<std::string> reasons_; ///< For waiting, that the user has been told.
  Stopwatch clock_;
  Stopwatch since_answered_;
};

} // namespace

Cluster::Cluster(const LockedProject& project, Console& console, SlurmOptions options)
    : console_(console), shards_(options.shards),
      slurm_(slurm_for(project, std::move(options.sbatch))),
      // A task of an earlier run may take a while to die, and must not write into this one.
      folder_(project.state_folder() / "slurm" /
              std::to_string(std::chrono::system_clock::now().time_since_epoch().count())) {
  slurm_.check_array(shards_);
}

void Cluster::prepare_folder() const {
  std::error_code ignored;
  fs::remove_all(folder_.parent_path(), ignored);
  fs::create_directories(folder_);
  fs::permissions(folder_, fs::perms::owner_all); // A job holds the tests' environment.
  if (const auto bundle = bundle_folder()) {
    fs::create_symlink(*bundle / "assay", folder_ / "assay"); // A copy would lack its libraries.
  } else {
    fs::copy_file("/proc/self/exe", folder_ / "assay");
  }
  write_file(folder_ / "batch.sh", embedded::batch_script());
}

void Cluster::run(const Job& job, const std::vector<Task>& tasks, const AnswerSink& sink) {
  if (++jobs_ == 1) {
    prepare_folder();
  }
  ArrayRun(slurm_, console_, folder_ / fmt::format("{}-{}", jobs_, name_of(job.kind)), sink)
      .run(job, tasks, shards_);
}

} // namespace assay
