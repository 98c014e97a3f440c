#include "workflows/witness/search_inputs.h"

#include "build/side_build.h"
#include "fuzz/generator.h"
#include "project/file_roles.h"
#include "rewrite/tokens.h"
#include "support/regex.h"
#include "support/text.h"
#include "witness/literals.h"
#include "witness/routes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace assay {
namespace {

struct CMakeTarget {
  std::string name;
  bool is_library = false;
};

/// That of the first unit. Nothing for another build system.
std::optional<CMakeTarget> cmake_target_of(const std::vector<Unit>& units, const Planned& planned) {
  const auto name =
      search_for(R"(CMakeFiles/([^/]+)\.dir/)").find(units.empty() ? "" : units[0].output);
  if (!name) {
    return std::nullopt;
  }
  const auto is_that_program = [&](const auto& program) {
    return program.first.stem() == *name &&
           std::ranges::count(program.second, fs::path(units[0].file)) > 0;
  };
  return CMakeTarget{*name,
                     std::ranges::none_of(planned.workspace->system().programs(), is_that_program)};
}

const Unit* unit_of(const std::string& file, const Planned& planned) {
  const std::vector<Unit>& units = planned.workspace->units();
  const auto unit = std::ranges::find_if(units, [&](const Unit& one) {
    return relative_to(one.file, planned.parsed.input.root) == file;
  });
  return unit != units.end() ? &*unit : nullptr;
}

/// Those that stand side by side are one.
void add_literals(const std::string& code, std::set<std::string>& texts) {
  std::string text;
  for (const CodeToken& token : tokens_of(code)) {
    if (const auto part =
            token.in_directive ? std::nullopt : witness::text_of_literal(token.text)) {
      text += *part;
    } else if (!text.empty()) {
      texts.insert(std::exchange(text, ""));
    }
  }
}

} // namespace

std::vector<Unit> units_to_scan(const Planned& planned) {
  constexpr std::size_t most_readers = 3;
  const ParseResult& parsed = planned.parsed;
  std::vector<Unit> units = units_under_test(*planned.workspace, parsed);
  std::set<std::string> own;
  for (const Unit& unit : units) {
    own.insert(relative_to(unit.file, parsed.input.root));
  }
  std::set<std::string> others;
  for (const auto& [file, readers] : parsed.plan.read_by) {
    const auto count_in = [&readers](const std::set<std::string>& chosen) {
      return static_cast<std::size_t>(std::ranges::count_if(
          readers, [&](const std::string& one) { return chosen.contains(one); }));
    };
    for (const std::string& reader : parsed.input.selected.contains(file) && count_in(own) == 0
                                         ? readers
                                         : std::set<std::string>()) {
      const Unit* unit = unit_of(reader, planned);
      if (unit != nullptr && count_in(others) < most_readers && others.insert(reader).second) {
        units.push_back(*unit);
      }
    }
  }
  // A harness is C++, so the flags of such a unit suit it best.
  std::ranges::stable_partition(units, [](const Unit& unit) { return !unit.file.ends_with(".c"); });
  return units;
}

void add_fuzz_targets(const Planned& planned, witness::Api& api) {
  using namespace witness;
  std::vector<std::string> files;
  for (const auto& [name, file] : planned.workspace->project().inventory) {
    const std::string text =
        is_source_file(name) ? planned.workspace->copy().original_text(name) : "";
    const std::size_t place = text.find(fuzz_target_name);
    if (place != std::string::npos && text.find('{', place) < text.find(';', place)) {
      files.push_back(name);
    }
  }
  for (const std::string& file : files) {
    const Parameter data{"data",
                         {Kind::bytes, "std::vector<unsigned char>"},
                         Passing::counted,
                         false,
                         "unsigned long"};
    // Under a name of its own, since the test program may link that file, or another target.
    const std::string name =
        files.size() == 1 ? "fuzz_target" : fmt::format("fuzz_target_{}", &file - files.data() + 1);
    api.callables.push_back({.name = name,
                             .function = fuzz_target_name,
                             .parameters = {data},
                             .result = {.type = {Kind::integer, "int", INT32_MIN, INT32_MAX}},
                             .files = {file}});
    if (file.ends_with(".c")) {
      api.c_files.insert(file);
    }
  }
}

Vocabulary vocabulary_of(const Planned& planned) {
  constexpr std::size_t longest_sample = 400;
  const LockedProject& project = planned.workspace->project();
  std::set<std::string> words;
  std::set<std::string> samples;
  for (const FuzzSettings& settings : project.config.fuzz) {
    const Language language = language_of(settings, project.root);
    const Symbols own = language.split(settings.alphabet);
    words.insert(own.begin(), own.end());
    words.insert(language.words.begin(), language.words.end());
    samples.insert(language.samples.begin(), language.samples.end());
    samples.insert(settings.cases.begin(), settings.cases.end());
  }
  for (const std::string& file : planned.parsed.input.test_files) {
    add_literals(planned.workspace->copy().original_text(file), samples);
  }
  std::erase_if(samples, [](const std::string& sample) { return sample.size() > longest_sample; });
  return {{words.begin(), words.end()}, {samples.begin(), samples.end()}};
}

TestStyle test_style_of(const Planned& planned, const std::string& framework, bool wants_cpp) {
  const ParseResult& parsed = planned.parsed;
  std::map<std::string, std::size_t> counts;
  const bool is_all_c = std::ranges::all_of(
      parsed.input.units, [](const Unit& unit) { return unit.file.ends_with(".c"); });
  TestStyle style{
      witness::dialect_named(framework.empty() && is_all_c && !wants_cpp ? "c" : framework)};
  std::size_t most = 0;
  for (const std::string& file : parsed.input.test_files) {
    const auto readers = parsed.plan.read_by.find(file);
    const Unit* unit =
        readers != parsed.plan.read_by.end() ? unit_of(*readers->second.begin(), planned) : nullptr;
    const auto used = unit != nullptr
                          ? witness::dialect_used_in(planned.workspace->copy().original_text(file))
                          : std::nullopt;
    if (used && (framework.empty() || used->name == framework) && ++counts[used->name] > most) {
      most = counts[used->name];
      style = {*used, *unit};
    } else if (unit != nullptr && !style.unit) {
      style.unit = *unit;
    }
  }
  return style;
}

std::string steps_to_add(const std::string& file, const Planned& planned,
                         const std::vector<Unit>& units) {
  const fs::path& root = planned.parsed.input.root;
  std::set<std::string> folders;
  std::set<std::string> sources;
  for (const Unit& unit : units) {
    const std::string name = relative_to(unit.file, root);
    if (planned.parsed.input.selected.contains(name) &&
        !defines_main(planned.parsed.texts.at(name))) {
      sources.insert(name);
    }
    for (const fs::path& folder : include_folders(unit)) {
      if (const auto inside = relative_inside(folder, root); inside && !inside->empty()) {
        folders.insert("-I" + *inside);
      }
    }
  }
  const auto spaced = [](const std::set<std::string>& words, const auto& quote) {
    std::string text;
    for (const std::string& word : words) {
      text += " " + quote(word);
    }
    return text;
  };
  const auto cmake_quote = [](const std::string& word) { return '"' + word + '"'; };
  if (const auto target = cmake_target_of(units, planned)) {
    // A program cannot be linked, so its sources are compiled once more.
    return fmt::format("To run them, add to the top CMakeLists.txt:\n"
                       "  add_executable(witnesses \"{0}\"{2})\n"
                       "  target_compile_options(witnesses PRIVATE -std=gnu11 -w)\n"
                       "  target_include_directories(witnesses PRIVATE . "
                       "$<TARGET_PROPERTY:{1},INCLUDE_DIRECTORIES>)\n"
                       "  target_link_libraries(witnesses {3}m)\n"
                       "  add_test(NAME witnesses COMMAND witnesses)\n",
                       file, target->name, target->is_library ? "" : spaced(sources, cmake_quote),
                       target->is_library ? target->name + " " : "");
  }
  return fmt::format("To run them, add to your test target, with any macros that the code needs:\n"
                     "  cc -std=gnu11 -I.{} -o witnesses {}{} -lm && ./witnesses\n",
                     spaced(folders, shell_quote), shell_quote(file), spaced(sources, shell_quote));
}

} // namespace assay
