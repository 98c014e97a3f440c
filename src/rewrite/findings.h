// What the visits to a project's code have found, and how many visits become one answer.
//
// A header is parsed once for each file that includes it, a template is visited once for each
// instantiation, and a macro's argument once for each use. There is only one text to edit, so
// what is proposed for a site stands only if all the visits agree.
#pragma once

#include "inspect/inspector.h"
#include "model/plan.h"

#include <map>
#include <optional>
#include <set>

namespace assay {

/// A place in one of the project's files.
using Position = std::pair<std::string, std::uint32_t>;

/// Code that only the compiler evaluates has nothing to switch at run time.
enum class Constness {
  none,
  scalar, ///< The initialiser of a single named value.
  other,
};

struct Candidate {
  std::string operator_name;
  std::string variant;
  Span edited;
  std::string replacement;
  int caution = 0;
  std::string function;
  std::string context; ///< A hash of the function's signature and the code around the edit.
  std::optional<Hook> hook;
  std::uint32_t copied_end = 0; ///< See `Offer`.
  std::string built_alone_because;
  std::string ignored_because;
  bool shares_state = false;
  Constness constness = Constness::none;
  /// For a constant that can be switched wherever it is read: its declaration and its new value.
  std::optional<Position> constant;
  std::string constant_value;
  std::string pattern; ///< The id of the pattern that proposes it.
  /// It is no mutant itself, but gives its pattern to the mutant of that operator at that place.
  bool is_label = false;
  Vicinity vicinity;
};

enum class SiteKind { body, statement, control, expression };

/// A visit of a higher rank overrules those of a lower one.
enum class VisitRank {
  pattern, ///< Of a template as it is written, which counts only if nothing instantiates it.
  concrete,
  strictest, ///< Of a function that can hold no added statement, or of a fold as it is written.
};

struct Visit {
  VisitRank rank = VisitRank::concrete;
  std::vector<Candidate> candidates;
  std::vector<Hook> coverage_hooks;

  void absorb(Visit other);
};

struct FileFindings {
  /// By the offset of the token that defines the site, such as its operator.
  std::map<std::pair<std::uint32_t, SiteKind>, Visit> sites;
  std::map<Span, Visit> pattern_sites; ///< By the node that was tried against the patterns.
  std::map<Span, std::string> noise;   ///< With the filter that says so.
  /// Tokens that a macro turns into a string or pastes, so that nothing may go next to them.
  std::set<std::uint32_t> frozen;
  /// Where `__COUNTER__` and `__LINE__` are expanded, which a copy would do differently.
  std::set<std::uint32_t> counters;
  std::set<std::uint32_t> line_numbers;
  std::set<Span> evaluated_at_compile_time;
  std::set<Span> checked_at_compile_time; ///< By a `static_assert`.

  void add(std::uint32_t anchor, SiteKind kind, Visit visit);
  void add_pattern_site(Span node, Visit visit);
};

struct ConstantRead {
  std::string file;
  Span span;
  auto operator<=>(const ConstantRead&) const = default;
};

struct ConstantUses {
  std::set<ConstantRead> reads;
  bool must_stay_constant = false; ///< Also set if some use of it cannot be rewritten.
};

struct Findings {
  std::map<std::string, FileFindings> files;
  std::map<std::string, std::set<FunctionSpan>> functions; ///< Of files that are not mutated too.
  std::map<Position, ConstantUses> constants;
  std::map<std::string, std::set<std::string>> read_by;
  std::set<std::string> inputs;
  std::set<std::string> exposing_data;                    ///< See `Plan`.
  std::set<std::pair<std::string, std::string>> warnings; ///< Each with its file.
  TestFindings tests;

  void absorb(Findings other);
};

} // namespace assay
