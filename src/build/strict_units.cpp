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

/// The flags by which two compilations of a file may differ in their errors. The macros that only
/// mark a shared library are left out, or each file of one would be checked twice.
std::set<std::string> kind_of(const Unit& unit, bool with_macros) {
  std::set<std::string> flags;
  for (const std::string& flag : unit.flags) {
    const bool is_macro = flag.starts_with("-D") && flag != "-DPIC" && !flag.ends_with("_EXPORTS");
    if (flag.starts_with("-W") || flag.starts_with("-pedantic") || (with_macros && is_macro)) {
      flags.insert(flag);
    }
  }
  return flags;
}

} // namespace

StrictUnitsByFile find_strict_units(const Planned& planned) {
  const std::set<std::string> with_pragma = readers_of_strict_pragmas(planned);
  StrictUnitsByFile found;
  std::map<std::pair<std::string, std::set<std::string>>, int> taken; // By file and kind.
  for (const Unit& unit : planned.workspace->units()) {
    const std::string main = relative_to(unit.file, planned.parsed.input.root);
    if (!has_strict_flag(unit) && !with_pragma.contains(main)) {
      continue;
    }
    const bool is_local = has_only_local_errors(unit) && !with_pragma.contains(main);
    for (const auto& [file, readers] : planned.plan().read_by) {
      if (!readers.contains(main)) {
        continue;
      }
      std::set<std::string> kind = kind_of(unit, /*with_macros=*/file == main);
      kind.insert(is_local ? "local" : "");
      if (++taken[{file, kind}] <= (is_source_file(file) ? 1 : 2)) {
        found[file].units.push_back(&unit);
        found[file].has_only_local_errors &= is_local;
      }
    }
  }
  return found;
}

} // namespace assay
