#include "build/strict_units.h"

#include "support/regex.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

bool has_strict_flag(const Unit& unit) {
  return std::ranges::any_of(unit.flags, [](const std::string& flag) {
    return flag.starts_with("-Werror") || flag == "-pedantic-errors";
  });
}

/// `format` is not local, since GCC is content if one arm of a conditional is a good format.
bool has_only_local_errors(const Unit& unit) {
  static const std::set<std::string_view> local{"date-time",
                                                "declaration-after-statement",
                                                "format-security",
                                                "implicit",
                                                "implicit-function-declaration",
                                                "implicit-int",
                                                "incompatible-pointer-types",
                                                "int-conversion",
                                                "missing-prototypes",
                                                "pointer-arith",
                                                "strict-prototypes",
                                                "undef",
                                                "vla"};
  constexpr std::string_view prefix = "-Werror";
  return std::ranges::all_of(unit.flags, [&](std::string_view flag) {
    return !flag.starts_with(prefix) ||
           (flag != prefix && local.contains(flag.substr(prefix.size() + 1)));
  });
}

/// The main files that read a `#pragma GCC diagnostic error`, or the like.
std::set<std::string> readers_of_strict_pragmas(const Planned& planned) {
  static const Regex pragma = search_for(R"((?:GCC|clang)\s+diagnostic\s+error)");
  std::set<std::string> mains;
  for (const auto& [file, readers] : planned.plan().read_by) {
    const std::string text = try_read_file(planned.parsed.input.root / file).value_or("");
    if (contains(text, "diagnostic") && pragma.matches(text)) {
      mains.insert(readers.begin(), readers.end());
    }
  }
  return mains;
}

/// A strict unit, with what can make its errors differ from another's.
struct Compilation {
  const Unit* unit = nullptr;
  std::string main;
  bool has_pragma = false;
  std::set<std::string> warnings;
  std::set<std::string> macros;
};

Compilation compilation_of(const Unit& unit, const std::string& main, bool has_pragma) {
  Compilation candidate{&unit, main, has_pragma};
  for (const std::string& flag : unit.flags) {
    if (flag.starts_with("-W") || flag.starts_with("-pedantic")) {
      candidate.warnings.insert(flag);
    }
    // Not those that only mark a shared library, or each file of one would be checked twice.
    if (flag.starts_with("-D") && flag != "-DPIC" && !flag.ends_with("_EXPORTS")) {
      candidate.macros.insert(flag);
    }
  }
  return candidate;
}

/// Each way in which the file itself is compiled. Of those that include it, only a few with other
/// warnings.
StrictUnits chosen_for(const std::string& file, std::vector<const Compilation*> readers) {
  std::ranges::stable_partition(readers, [&](const Compilation* one) { return one->main == file; });
  std::vector<const Compilation*> taken;
  StrictUnits chosen;
  for (const Compilation* one : readers) {
    const auto is_alike = [&](const Compilation* other) {
      return one->warnings == other->warnings && one->has_pragma == other->has_pragma &&
             (one->main != file || one->macros == other->macros);
    };
    if (std::ranges::count_if(taken, is_alike) < (is_source_file(file) ? 1 : 2)) {
      taken.push_back(one);
      chosen.units.push_back(one->unit);
      chosen.has_only_local_errors &= has_only_local_errors(*one->unit) && !one->has_pragma;
    }
  }
  return chosen;
}

} // namespace

StrictUnitsByFile find_strict_units(const Planned& planned) {
  const std::set<std::string> with_pragma = readers_of_strict_pragmas(planned);
  std::vector<Compilation> candidates;
  for (const Unit& unit : planned.workspace->units()) {
    const std::string main = relative_to(unit.file, planned.parsed.input.root);
    if (has_strict_flag(unit) || with_pragma.contains(main)) {
      candidates.push_back(compilation_of(unit, main, with_pragma.contains(main)));
    }
  }
  StrictUnitsByFile found;
  for (const auto& [file, mains] : planned.plan().read_by) {
    std::vector<const Compilation*> readers;
    for (const Compilation& candidate : candidates) {
      if (mains.contains(candidate.main)) {
        readers.push_back(&candidate);
      }
    }
    if (!readers.empty()) {
      found[file] = chosen_for(file, std::move(readers));
    }
  }
  return found;
}

} // namespace assay
