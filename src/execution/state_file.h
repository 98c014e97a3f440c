// The memory through which assay switches mutants on, and learns what a test reached.
#pragma once

#include "runtime/protocol.h"
#include "support/files.h"

#include <span>
#include <vector>

namespace assay {

/// The points that a probe run passed.
struct Observation {
  std::vector<std::uint32_t> reached;  ///< But no value would have differed.
  std::vector<std::uint32_t> infected; ///< For a coverage hook, that is just reached.
};

/// What the program under test is to do at its points.
struct Arming {
  enum class Mode {
    off,
    probe,
    mutant,
    abort,
    joint, ///< All of `points` are on.
    lead,  ///< It stops at each of `points`.
  };
  Mode mode = Mode::off;
  std::uint32_t point = 0;
  /// See `AssayHeader`.
  std::uint64_t step_budget = 0;
  double cpu_seconds = 0;
  bool plain_elsewhere = false; ///< Functions without the mutant may run their plain bodies.
  std::uint32_t layout = 0;
  std::vector<std::uint32_t> points; ///< In rising order.
  std::uint64_t steps_for_proof = 0;
  std::uint64_t steps = 0; ///< That a leader has taken already.
};

/// assay's side of it. The processes of one test have the other.
class StateFile {
public:
  /// The `watched` points are armed along with a mutant.
  StateFile(const fs::path& path, std::uint32_t points, std::vector<std::uint32_t> watched = {});
  StateFile(const StateFile&) = delete;
  StateFile& operator=(const StateFile&) = delete;
  ~StateFile();

  /// Undoes the arming before, and clears the header.
  void arm(const Arming& arming);

  const AssayHeader& header() const { return *static_cast<const AssayHeader*>(memory_); }
  Observation observe() const;
  /// Those of the watched points that a run with a mutant passed.
  std::vector<std::uint32_t> passed() const;

  /// Those of `Arming::points` that have not yet run, or not yet been stopped at.
  std::vector<std::uint32_t> waiting(std::vector<std::uint32_t> armed) const;

private:
  std::span<unsigned char> points() const;

  fs::path path_;
  void* memory_ = nullptr;
  std::size_t size_;
  std::vector<std::uint32_t> watched_;
};

} // namespace assay
