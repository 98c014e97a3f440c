// The `main` of a harness: `harness BATCH RESULTS`. `witness/batch.h` describes both files.
// A child runs the jobs, and whenever one ends the child, another goes on with the next.
#include "call.h"
#include "endings.h"
#include "runtime/protocol.h"

#include <cxxabi.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>

extern "C" unsigned char __assay_points[] __attribute__((visibility("hidden")));

namespace assay_harness {
namespace {

using Points = std::vector<std::uint32_t>;

struct Job {
  std::uint32_t point;
  std::uint64_t budget;
  std::string script;
};

/// Shared with the children.
struct Position {
  std::size_t job;
  unsigned callable;
  std::array<bool, 1 << 16> blocks;
};

struct Run {
  Ending ending = Ending::finished;
  std::uint64_t steps = 0;
  Writer
      out; ///< The list of the steps' outcomes, and then the type and the message of an exception.

  bool is_like(const Run& other) const {
    return ending == other.ending && out.size == other.out.size &&
           std::memcmp(out.bytes.data(), other.out.bytes.data(), out.size) == 0;
  }
};

template <typename T>
T* map(int file) {
  return static_cast<T*>(mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                              MAP_SHARED | (file < 0 ? MAP_ANONYMOUS : 0), file, 0));
}

Points points_in(const std::string& bytes) {
  Points points(bytes.size() / sizeof(std::uint32_t));
  bytes.copy(reinterpret_cast<char*>(points.data()), bytes.size());
  return points;
}

std::string text_of(const Points& points) {
  const std::size_t size = points.size() * sizeof(std::uint32_t);
  return "s" + std::to_string(size) + ":" +
         std::string(reinterpret_cast<const char*>(points.data()), size);
}

void write_exception(Writer& out, const char* message) {
  char* name =
      abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), nullptr, nullptr, nullptr);
  out.mark(')');
  out.text(name != nullptr ? name : "?", name != nullptr ? std::strlen(name) : 1);
  out.text(message, std::strlen(message));
  std::free(name);
}

class Driver {
public:
  Driver(const char* batch, const char* results)
      : results_(open(results, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0644)) {
    std::ifstream file(batch, std::ios::binary);
    const std::string bytes{std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
    Reader in(bytes.c_str());
    in.open();
    care_ = static_cast<unsigned>(in.number());
    watched_ = points_in(in.text());
    uncovered_ = points_in(in.text());
    while (in.has_more()) {
      jobs_.push_back({static_cast<std::uint32_t>(in.number()),
                       static_cast<std::uint64_t>(in.number()), in.text()});
    }
  }

  void run_all() {
    while (position_->job < jobs_.size()) {
      const std::size_t first = position_->job;
      const pid_t child = fork();
      if (child == 0) {
        run_jobs(care_ > 0 ? first + 1 : jobs_.size());
        _exit(all_done);
      }
      int status = 0;
      waitpid(child, &status, 0);
      if (!WIFEXITED(status) || WEXITSTATUS(status) != all_done || position_->job == first) {
        report_death(status);
      }
    }
  }

private:
  static constexpr int all_done = 117;

  void report(const std::string& record) const {
    if (::write(results_, record.data(), record.size()) < 0) {
      _exit(1);
    }
    ++position_->job;
  }

  void report_death(int status) const {
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    Ending ending = Ending::tripped;
    if (header_->out_of_steps != 0) {
      ending = Ending::hung;
    } else if (signal == SIGSEGV || signal == SIGFPE || signal == SIGABRT || signal == SIGBUS) {
      ending = Ending::crashed;
    } else if (signal == SIGSYS || signal == SIGALRM) {
      ending = signal == SIGSYS ? Ending::unsteady : Ending::blocked;
    }
    position_->blocks[position_->callable % position_->blocks.size()] |= ending == Ending::blocked;
    __assay_points[jobs_[position_->job].point] = ASSAY_POINT_OFF;
    report("(i" + std::to_string(static_cast<int>(ending)) + " i" +
           std::to_string(position_->callable) + " )");
  }

  void take_step(Call& call) const {
    Reader next = call.in;
    next.skip();
    const std::size_t start = call.out.size;
    call.in.open();
    position_->callable = static_cast<unsigned>(call.in.number());
    call.label = static_cast<unsigned>(call.in.number());
    call.out.is_full =
        call.out.is_full || position_->blocks[position_->callable % position_->blocks.size()];
    call.in.open();
    try {
      call.out.mark('(');
      if (!call.out.is_full) {
        entries[position_->callable](call);
      }
      call.out.mark(')');
    } catch (const NoObject&) {
      call.out.size = start;
      call.out.number('i', 0);
    }
    call.in = next;
  }

  void take_steps(Call& call) const {
    call.out.mark('(');
    std::size_t whole = call.out.size;
    try {
      for (call.in.open(); call.in.has_more(); whole = call.out.size) {
        take_step(call);
      }
      call.out.append(")s0:s0:", 7);
    } catch (const std::bad_alloc&) {
      call.out.is_full = true;
    } catch (const std::exception& error) {
      call.out.size = whole;
      write_exception(call.out, error.what());
    } catch (...) {
      call.out.size = whole;
      write_exception(call.out, "");
    }
  }

  /// Runs the job once. Returns whether more memory is in use afterwards than before.
  bool run_once(const Job& job, unsigned variation, Run& run) const {
    const std::size_t allocated = allocated_bytes();
    begin_variation(variation);
    header_->steps = 0;
    header_->step_budget = job.budget;
    {
      Call call(job.script.c_str());
      take_steps(call);
      run.out = call.out;
    }
    run.steps = header_->steps;
    run.ending = run.out.is_full      ? Ending::unusable
                 : has_read_outside() ? Ending::unsteady
                                      : Ending::finished;
    return allocated_bytes() > allocated;
  }

  Run run_job(const Job& job) const {
    constexpr unsigned repeats = 16;
    Run run;
    Run again;
    // The first run may fill a cache. One that grows the heap again leaks.
    const bool has_grown = run_once(job, care_ * repeats, run);
    if (has_grown && job.point == 0 && run_once(job, care_ * repeats, again)) {
      run.ending = Ending::unusable;
    }
    for (unsigned repeat = 1; care_ > 0 && repeat < repeats && run.ending == Ending::finished;
         ++repeat) {
      run_once(job, (care_ * repeats) + repeat, again);
      run.ending = run.is_like(again) ? run.ending : Ending::unsteady;
    }
    return run;
  }

  /// The points that were infected, or covered for the first time; and those that were just
  /// reached.
  std::string take_observations() {
    Points infected;
    Points reached;
    for (const std::uint32_t point : watched_) {
      if (__assay_points[point] != ASSAY_POINT_UNREACHED) {
        (__assay_points[point] == ASSAY_POINT_OFF ? infected : reached).push_back(point);
        __assay_points[point] = ASSAY_POINT_UNREACHED;
      }
    }
    for (std::size_t i = uncovered_.size(); i-- > 0;) {
      if (__assay_points[uncovered_[i]] == ASSAY_POINT_OFF) {
        infected.push_back(uncovered_[i]);
        uncovered_[i] = uncovered_.back();
        uncovered_.pop_back();
      }
    }
    return text_of(infected) + text_of(reached);
  }

  void run_jobs(std::size_t end) {
    constexpr unsigned seconds = 3;
    for (const Points* points : {&watched_, &uncovered_}) {
      for (const std::uint32_t point : *points) {
        __assay_points[point] = ASSAY_POINT_UNREACHED;
      }
    }
    header_->out_of_steps = 0;
    cut_off();
    while (position_->job < end) {
      const Job& job = jobs_[position_->job];
      alarm(care_ > 0 ? 4 * seconds : seconds);
      __assay_points[job.point] = ASSAY_POINT_ON;
      const Run run = run_job(job);
      __assay_points[job.point] = ASSAY_POINT_OFF;
      const std::string seen = take_observations();
      const std::string rest = run.ending == Ending::finished
                                   ? std::string(run.out.bytes.data(), run.out.size) + seen
                                   : "";
      report("(i" + std::to_string(static_cast<int>(run.ending)) + " i" +
             std::to_string(run.steps) + " " + rest + ")");
    }
  }

  int results_;
  volatile AssayHeader* header_ = map<AssayHeader>(open(getenv(ASSAY_STATE_VARIABLE), O_RDWR));
  Position* position_ = map<Position>(-1);
  unsigned care_ = 0;
  Points watched_;
  Points uncovered_;
  std::vector<Job> jobs_;
};

} // namespace
} // namespace assay_harness

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): assay sees that it died.
  if (argc != 3) {
    return 2;
  }
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  assay_harness::Driver(argv[1], argv[2]).run_all();
  _exit(0);
}
