#include "build/failing_hooks.h"

#include "support/line_index.h"
#include "support/text.h"

#include <algorithm>
#include <span>

namespace assay {
namespace {

/// A place that an error, or one of its notes, names.
struct Mention {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// `file:line:column: text`. GCC leaves the column out on a very long line.
std::optional<Mention> mention_in(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ':');
  const auto number =
      fields.size() > 2 && !line.starts_with(' ') ? parse_integer(fields[1]) : std::nullopt;
  if (!number || line.starts_with("In file included")) {
    return std::nullopt;
  }
  return Mention{std::string(fields[0]), static_cast<std::uint32_t>(*number),
                 static_cast<std::uint32_t>(parse_integer(fields[2]).value_or(0))};
}

struct Leads {
  HookSet pointed_at;
  HookSet on_same_lines;
};

void follow(const Mention& mention, const Layout& layout, Leads& leads) {
  const LineIndex lines(layout.instrumented.text);
  const std::size_t offset = lines.start_of(mention.line) + mention.column - 1;
  for (std::size_t i = 0; i < layout.hooks.size(); ++i) {
    const Span added = layout.instrumented.added[i];
    if (lines.line_of(added.begin) == mention.line) {
      leads.on_same_lines.insert(layout.hooks[i].hook);
    }
    if (mention.column > 0 && added.begin <= offset && offset < added.end) {
      leads.pointed_at.insert(layout.hooks[i].hook);
    }
  }
}

Leads leads_in(const Attempt& failed, const Blamer& blamer) {
  Leads leads;
  for (const std::string_view line : split_lines(failed.diagnostics)) {
    const auto mention = mention_in(line);
    const auto layout =
        mention ? failed.layouts.find(blamer.name_of(mention->file)) : failed.layouts.end();
    if (mention && layout != failed.layouts.end()) {
      follow(*mention, layout->second, leads);
    }
  }
  return leads;
}

template <typename Hooks>
HookSet joined(HookSet set, const Hooks& more) {
  set.insert(more.begin(), more.end());
  return set;
}

/// It compiles without all of `suspects`, and not with them. Finds the first that breaks it.
const Hook* bisect(std::span<const Hook* const> suspects, const HookSet& culprits,
                   const Blamer& blamer) {
  std::size_t good = 0;
  std::size_t bad = suspects.size();
  while (bad - good > 1) {
    const std::size_t middle = (good + bad) / 2;
    (blamer.attempt(joined(culprits, suspects.subspan(middle))).succeeded ? good : bad) = middle;
  }
  return suspects[bad - 1];
}

} // namespace

bool is_named_by_linker(const std::string& file, std::string_view output) {
  const fs::path path(file);
  return std::ranges::any_of(split_lines(output), [&](std::string_view line) {
    const bool is_complaint = contains(line, "undefined reference") ||
                              contains(line, ": in function") || contains(line, ">>> ");
    return is_complaint && (contains(line, path.filename().native()) ||
                            contains(line, path.stem().native() + ".o"));
  });
}

std::optional<HookSet> find_culprits(const std::vector<const Hook*>& suspects,
                                     const Blamer& blamer) {
  if (!blamer.attempt(joined({}, suspects)).succeeded) {
    return std::nullopt;
  }
  HookSet culprits;
  for (Attempt last = blamer.attempt(culprits); !last.succeeded; last = blamer.attempt(culprits)) {
    Leads leads = leads_in(last, blamer);
    if (!leads.pointed_at.empty()) {
      culprits.merge(leads.pointed_at);
      continue;
    }
    const bool lines_suffice = !leads.on_same_lines.empty() &&
                               blamer.attempt(joined(culprits, leads.on_same_lines)).succeeded;
    std::vector<const Hook*> remaining;
    std::ranges::copy_if(suspects, std::back_inserter(remaining), [&](const Hook* hook) {
      return !culprits.contains(hook) && (!lines_suffice || leads.on_same_lines.contains(hook));
    });
    if (remaining.empty()) {
      return std::nullopt;
    }
    culprits.insert(bisect(remaining, culprits, blamer));
  }
  return culprits;
}

} // namespace assay
