#include "project/changes.h"

#include "support/error.h"
#include "support/text.h"

namespace assay {
namespace {

bool is_same_line(std::string_view one, std::string_view other) {
  return trim(without_mark(one)) == trim(without_mark(other));
}

void add_hunk(Changes& changes, const std::string& name, const PatchHunk& hunk,
              const std::vector<std::string_view>* text) {
  std::uint32_t number = hunk.new_start;
  for (const PatchLine& line : hunk.lines) {
    if (line.sign == '-') {
      changes.removals[name].insert(number);
      continue;
    }
    if (text != nullptr &&
        (number - 1 >= text->size() || !is_same_line((*text)[number - 1], line.text))) {
      throw bad_input("{}:{}: this line is not as the change {} leaves it.\nThe patch must lead to "
                      "the files as they are now: apply it first, or make it again.",
                      name, number, changes.origin);
    }
    if (line.sign == '+') {
      changes.lines[name].insert(number);
      changes.removals[name].erase(number);
    }
    ++number;
  }
}

} // namespace

Changes changes_in(const Patch& patch, const Inventory& inventory, std::string origin) {
  Changes changes{.origin = std::move(origin), .patch = patch};
  for (const FilePatch& changed : patch.files) {
    const auto file = inventory.find(changed.path);
    if (changed.is_deleted || file == inventory.end()) {
      continue;
    }
    const std::vector<std::string_view> text = split_lines(file->second.content);
    for (const PatchHunk& hunk : changed.hunks) {
      add_hunk(changes, changed.path, hunk, file->second.is_code ? &text : nullptr);
    }
  }
  return changes;
}

} // namespace assay
