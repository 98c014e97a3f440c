#include "defects/resolve.h"

#include "defects/alignment.h"
#include "defects/entry_edits.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <variant>

namespace assay {
namespace {

std::string quote_place(const IndexedFile& file, Span span) {
  constexpr std::uint32_t most_lines = 8;
  const std::uint32_t first = file.lines.line_of(span.begin);
  const std::uint32_t last = std::min(file.lines.line_of(span.end), first + most_lines - 1);
  const FunctionSpan* function = function_around(file.functions, span);
  const std::size_t begin = file.lines.start_of(first);
  return fmt::format(
      "{}:{}{}:\n{}", file.name, first, function != nullptr ? ", in " + function->name : "",
      quote_tail(file.text.substr(begin, file.lines.start_of(last + 1) - begin), most_lines));
}

bool would_merge(char left, char right) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const auto is_operator = [](char c) { return contains("+-*/%&|^<>=!:.", {&c, 1}); };
  return (is_word(left) && is_word(right)) || (is_operator(left) && is_operator(right));
}

/// The replacement, with what keeps it apart from the code on each side.
std::string fitted(const IndexedFile& file, Span span, std::string replacement) {
  const std::string_view text = file.text;
  const std::string_view before =
      text.substr(0, span.begin).substr(file.lines.start_of(file.lines.line_of(span.begin)));
  const std::string_view after = text.substr(0, text.find('\n', span.end)).substr(span.end);
  const std::string with_next = replacement + " next";
  const std::vector<CodeToken> tokens = tokens_of(with_next);
  if (trim(replacement).starts_with('#') && !trim(before).empty()) {
    replacement.insert(0, "\n");
  }
  const bool takes_the_line =
      tokens.empty() || tokens.back().text != "next" || tokens.back().in_directive;
  if (takes_the_line && !trim(after).empty()) {
    replacement += "\n";
  }
  const std::string_view next = replacement.empty() ? after : replacement;
  if (!before.empty() && !next.empty() && would_merge(before.back(), next.front())) {
    replacement.insert(0, " ");
  }
  if (!replacement.empty() && !after.empty() && would_merge(replacement.back(), after.front())) {
    replacement += " ";
  }
  return replacement;
}

class EditFinder {
public:
  EditFinder(const DefectEdit& edit, CodeIndex& code)
      : edit_(edit), code_(code), wanted_(tokens_of(edit.original)) {}

  std::variant<Edit, EntryProblem> find(std::vector<std::string>& warnings) {
    if (wanted_.empty()) {
      return problem("stale", "'original' holds no code, and comments are not matched.");
    }
    if (std::ranges::equal(wanted_, tokens_of(edit_.replacement))) {
      return problem("unchanged", "'replacement' has the same tokens as 'original'.");
    }
    const IndexedFile* file = code_.file(edit_.file);
    if (file == nullptr) {
      return stale(nullptr, code_.exists(edit_.file)
                                ? fmt::format("the build does not compile {}.", edit_.file)
                                : fmt::format("there is no file {}.{}", edit_.file,
                                              suggestion(edit_.file, code_.file_names())));
    }
    if (file->scopes_named(edit_.function).empty()) {
      const IndexedFile* home = new_home();
      if (home == nullptr) {
        return stale(file, fmt::format("{} defines no function '{}'.{}", file->name, edit_.function,
                                       suggestion(edit_.function, function_names(*file))));
      }
      warnings.push_back(fmt::format("{}:{}: '{}' has moved to {}. Correct the entry's 'file'.",
                                     catalog_file_name, edit_.line, edit_.function, home->name));
      file = home;
    }
    return find_in(*file);
  }

private:
  std::variant<Edit, EntryProblem> find_in(const IndexedFile& file) {
    const std::vector<Span> places = file.find(wanted_, edit_.function);
    const std::string code = in_brief(edit_.original, 80);
    const std::string scope = edit_.function.empty() ? file.name : edit_.function;
    if (places.empty()) {
      return stale(&file, fmt::format("`{}` is not in {}.", code, scope));
    }
    if (places.size() > 1) {
      std::string message =
          fmt::format("`{}` stands {} times in {}.\n", code, places.size(), scope);
      for (const Span place : std::span(places).first(std::min<std::size_t>(places.size(), 5))) {
        message += quote_place(file, place);
      }
      return problem("ambiguous", message + "Make 'original' longer, or name the 'function'.");
    }
    return Edit{file.name, places[0].begin, file.text_in(places[0]),
                fitted(file, places[0], edit_.replacement)};
  }

  /// The one other file in which the function holds the code.
  const IndexedFile* new_home() {
    std::vector<const IndexedFile*> homes;
    for (const std::string& name : code_.file_names()) {
      if (!code_.file(name)->find(wanted_, edit_.function).empty()) {
        homes.push_back(code_.file(name));
      }
    }
    return homes.size() == 1 ? homes[0] : nullptr;
  }

  static std::vector<std::string> function_names(const IndexedFile& file) {
    return mapped(file.functions, &FunctionSpan::name);
  }

  /// In the function; or elsewhere in its file, or in another file, where that is clearly nearer.
  std::string nearest_match(const IndexedFile* named) {
    Nearness best;
    const IndexedFile* holder = nullptr;
    const auto consider = [&](const IndexedFile& file, const std::string& function) {
      for (const Span scope : file.scopes_named(function)) {
        const Nearness found = nearest_in(file.tokens_in(scope), wanted_);
        if (found.distance < best.distance &&
            (holder == nullptr || found.distance * 2 < best.distance || named == nullptr)) {
          best = found;
          holder = &file;
        }
      }
    };
    if (named != nullptr) {
      consider(*named, edit_.function);
      consider(*named, "");
    }
    if (holder == nullptr || best.distance * 2 > wanted_.size()) {
      for (const std::string& name : code_.file_names()) {
        consider(*code_.file(name), "");
      }
    }
    return holder == nullptr || best.distance >= wanted_.size()
               ? "Nothing like it is there.\nBring the entry up to date, or remove it."
               : "The nearest match is at " + quote_place(*holder, best.span) +
                     advice_for(*holder, best.span);
  }

  /// An entry is a fix that is taken back: from its `replacement` to its `original`.
  std::string advice_for(const IndexedFile& file, Span nearest) {
    const auto whole = [](const std::string& code) {
      return Side{code, {{0, static_cast<std::uint32_t>(code.size())}}};
    };
    const TokenChanges fix(whole(edit_.replacement), whole(edit_.original));
    const std::optional<Edit> edit = undo_in_edited_code(fix, fix.all.at(0), file, nearest);
    if (!edit) {
      return "Bring the entry up to date, or remove it.";
    }
    return fmt::format("If that is the same code, put this in the place of the edit:\n{}",
                       trim(text_of(entry_edits_for({*edit}, code_).at(0))));
  }

  EntryProblem stale(const IndexedFile* file, const std::string& cause) {
    return problem("stale", cause + "\n" + nearest_match(file));
  }

  EntryProblem problem(const char* kind, std::string message) const {
    return {kind, edit_.line, std::move(message)};
  }

  const DefectEdit& edit_;
  CodeIndex& code_;
  std::vector<CodeToken> wanted_;
};

void place_at_first_edit(Mutant& mutant, CodeIndex& code) {
  const Edit& first = mutant.edits.front();
  const IndexedFile& file = *code.file(first.file);
  mutant.file = file.name;
  mutant.line = file.lines.line_of(first.offset);
  mutant.column = file.lines.column_of(first.offset);
  std::string judged_code;
  for (const Edit& edit : mutant.edits) {
    const IndexedFile& holder = *code.file(edit.file);
    const FunctionSpan* function =
        function_around(holder.functions, {edit.offset, edit.offset + 1});
    if (function != nullptr && &edit == &first) {
      mutant.function = function->name;
    }
    judged_code += (function != nullptr ? holder.text_in(function->span) : edit.original) + "\n" +
                   edit.replacement + "\n";
  }
  mutant.code_hash = code_hash_of(judged_code);
}

} // namespace

Resolution resolve(const Defect& defect, CodeIndex& code) {
  Resolution result{{.id = defect.id,
                     .operator_name = catalog_operator,
                     .evidence = defect.evidence,
                     .simulates = defect.simulates,
                     .source = defect.source,
                     .group = defect.group}};
  std::vector<Edit>& edits = result.mutant.edits;
  for (const DefectEdit& written : defect.edits) {
    auto found = EditFinder(written, code).find(result.warnings);
    if (auto* problem = std::get_if<EntryProblem>(&found)) {
      result.problem = std::move(*problem);
      return result;
    }
    const Edit& edit = std::get<Edit>(found);
    if (std::ranges::any_of(edits, [&](const Edit& other) { return edit.overlaps(other); })) {
      result.problem = {"overlapping", written.line,
                        "two of its edits change the same code. Join them."};
      return result;
    }
    edits.push_back(edit);
  }
  place_at_first_edit(result.mutant, code);
  return result;
}

EntryProblem does_not_compile(const Defect& defect, const std::string& error) {
  return {"invalid", defect.line,
          fmt::format("it does not compile:\n{}Correct its 'replacement'.", quote_tail(error, 3))};
}

std::string describe(const Defect& defect, const EntryProblem& problem) {
  return printable(fmt::format("{}:{}: '{}' is {}: {}", catalog_file_name, problem.line, defect.id,
                               problem.kind, problem.message));
}

} // namespace assay
