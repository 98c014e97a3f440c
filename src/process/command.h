// What to run, within which limits, and how it ended.
#pragma once

#include "support/environment.h"
#include "support/serializable.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct Command {
  std::vector<std::string> argv;
  std::string directory;
  Environment environment; ///< All of it: nothing is inherited.
  bool operator==(const Command&) const = default;
};
ASSAY_SERIALIZABLE(Command, argv, directory, environment)

/// What a command and all that it starts may use together. 0 is no limit. Memory and processes are
/// watched only along with the time.
struct Limits {
  double seconds = 0;
  std::uint64_t memory = 0; ///< Resident bytes.
  std::uint64_t output = 0;
  std::uint64_t disk = 0; ///< Bytes written to files.
  std::uint64_t processes = 0;
  double cpu_seconds = 0; ///< Of any one process that has no threads.
  bool operator==(const Limits&) const = default;
};
ASSAY_SERIALIZABLE(Limits, seconds, memory, output, disk, processes, cpu_seconds)

/// Adds to `total` what one more command, run after the others, has used.
void add_needs(Limits& total, const Limits& more);
/// Raises each of `needs` to what another run has used, if that is more.
void raise_needs(Limits& needs, const Limits& used);

enum class Ending {
  exited,
  signalled,
  not_started,
  wants_ports, ///< The sandbox ended it: see `Request::shares_ports`.
  stopped,     ///< It printed `Request::stop_at`, and did not end soon after.
  time_limit,
  memory_limit,
  output_limit,
  disk_limit,
  process_limit,
  cpu_limit,
};

struct ProcessResult {
  Ending ending = Ending::not_started;
  int code = 0;       ///< The exit status or the signal.
  std::string output; ///< Its head and its tail, if it was long; the cause, if it did not start.
  Limits used;        ///< Peaks are sampled, so a brief one can be missed.
  bool has_written = false; ///< To a file. Known only where the broker follows every path.
  std::optional<std::string> lookups; ///< See lookups.h. Nothing if they were not all seen.

  std::uint32_t stop = 0; ///< The point at which a leader waits. Nothing else here holds then.

  bool succeeded() const { return ending == Ending::exited && code == 0; }
  bool hit_limit() const { return ending >= Ending::time_limit; }
};
ASSAY_SERIALIZABLE(ProcessResult, ending, code, output, used, has_written, lookups, stop)

/// "exited with status 3", "crashed (Segmentation fault)", and so on.
std::string describe_ending(const ProcessResult& result);

/// The command line, as a shell would take it.
std::string describe(const Command& command);

/// Commands for which this is the same can share a fork server. The environment is part of it,
/// since static initialisers have already read theirs.
std::string server_key(const Command& command);

/// A leader is a run that stops on its way, to be forked there. See `src/runtime/stops.h`.
enum class Leading {
  none,
  begin,  ///< Start one, and wait for its first stop or its end.
  branch, ///< Run a fork of it to its end.
  go_on,  ///< Wait for its next stop or its end.
};

struct Request {
  Command command;
  Limits limits;
  bool discard_stderr = false; ///< Otherwise it is mixed with stdout.
  /// Stop the program before `main` and keep it, in place of running it to its end.
  bool start_server = false;
  /// Fork from the kept copy of this program, if there is one.
  bool use_server = false;
  Leading lead = Leading::none;
  /// Let what the command started live on until a later request ends without this flag.
  bool keep_descendants = false;
  /// Output after which there is no need to wait for the end. Empty for none.
  std::string stop_at;
  /// The same for whole lines, by their `short_hash_of`, in rising order.
  std::vector<std::uint64_t> stop_lines;
  double grace_seconds = 0; ///< How long it may go on after that, for the sake of its report.
  std::string input_file;   ///< To be its standard input, which is otherwise empty. Not for a fork.
  /// Others may be using the same loopback, so it must not choose a port of its own.
  bool shares_ports = false;
  /// Without address-space randomisation, if the kernel allows that.
  bool has_fixed_addresses = false;
};
ASSAY_SERIALIZABLE(Request, command, limits, discard_stderr, start_server, use_server, lead,
                   keep_descendants, stop_at, stop_lines, grace_seconds, input_file, shares_ports,
                   has_fixed_addresses)

} // namespace assay
