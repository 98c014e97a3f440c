#include "project/state_migration.h"

#include "support/output_file.h"
#include "support/text.h"

#include <fmt/format.h>

#include <fstream>

namespace assay {
namespace {

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.is_symlink() && entry.is_regular_file()) {
      files.push_back(entry.path());
    }
  }
  return files;
}

bool is_ledger(const fs::path& file) {
  std::string head(64, '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  return contains(decode_text(head), "\"assay_ledger\"");
}

/// With a number in its name, if another file has that name. A replay reads every ledger there is.
fs::path free_place(const fs::path& file, const std::string& content, const fs::path& folder) {
  fs::path place = folder / file.filename();
  for (int number = 2; stamp_of(place) && try_read_file(place) != content; ++number) {
    place =
        folder / fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
  }
  return place;
}

/// The lines of `old` that `present` lacks go after its own. Both begin with the same head.
std::string merged_ledger(const std::string& present, const std::string& old) {
  const std::string_view entries = std::string_view(old).substr(old.find('\n') + 1);
  return contains(present, entries) ? present : present + std::string(entries);
}

bool can_merge(const std::string& present, const std::string& old) {
  constexpr std::string_view head = "{\"assay_ledger\":1}\n";
  return present.starts_with(head) && old.starts_with(head) && present.ends_with('\n');
}

void rescue(const fs::path& file, const fs::path& folder, const Project& project,
            Console& console) {
  const std::string content = read_file(file);
  const std::string present = try_read_file(folder / file.filename()).value_or("");
  const bool merges = can_merge(present, content);
  const fs::path place = merges ? folder / file.filename() : free_place(file, content, folder);
  fs::create_directories(folder);
  write_output(place, merges ? merged_ledger(present, content) : content);
  fs::remove(file);
  // For a `ledger` key or a script that names the old place.
  fs::create_symlink(place.lexically_relative(file.parent_path()), file);
  console.note(fmt::format("Moved {} to {}, since .assay may be deleted at any time. Read it "
                           "before you check it in: it may hold a secret.",
                           relative_to(file, project.root), relative_to(place, project.root)));
}

} // namespace

void rescue_from_state_folder(const Project& project, Console& console) {
  for (const fs::path& folder : {project.state_folder(), project.state_folder() / "fuzz"}) {
    for (const fs::path& file : files_in(folder)) {
      // A search makes the witnesses' ledger again.
      if (is_ledger(file) && file != project.state_folder() / "witnesses.jsonl") {
        rescue(file, project.ledger_folder(), project, console);
      }
    }
  }
  for (const fs::path& file : files_in(project.state_folder() / "replaced")) {
    rescue(file, project.root / "assay-replaced", project, console);
  }
}

} // namespace assay
