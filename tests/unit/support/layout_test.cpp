#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

/// The folders of the table in docs/design.md, as an #include spells them, with their rows.
std::map<std::string, std::size_t> rows_of_folders() {
  const std::string page = read_file(ASSAY_SOURCE_DIR "/docs/design.md");
  std::map<std::string, std::size_t> rows;
  for (const std::string_view line : split_lines(page)) {
    const std::size_t row = rows.size();
    for (const std::string_view word : split(line.substr(0, line.find('|', 1)), '`')) {
      if (line.starts_with("| `") && word.ends_with('/')) {
        rows[replace_all(word, "src/", "")] = row;
      }
    }
  }
  return rows;
}

TEST(Layout, NoFolderIncludesOneBelowItInTheDesign) {
  const auto rows = rows_of_folders();
  const auto row_of = [&](const fs::path& path) {
    return rows.at(path.parent_path().string() + "/");
  };
  for (const char* top : {"src", "mutators", "reports"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(ASSAY_SOURCE_DIR) / top)) {
      const std::string name = replace_all(relative_to(entry.path(), ASSAY_SOURCE_DIR), "src/", "");
      const std::string text = entry.is_regular_file() ? read_file(entry.path()) : "";
      for (const std::string_view line : split_lines(text)) {
        const fs::path used = line.starts_with("#include \"") ? split(line, '"')[1] : "";
        const bool is_in_subfolder =
            used.parent_path().parent_path() == fs::path(name).parent_path();
        if (used.has_parent_path() && !is_in_subfolder) {
          EXPECT_LE(row_of(used), row_of(name)) << name << ": " << line;
        }
      }
    }
  }
}

TEST(Layout, OnlyTheSandboxKnowsHowToStartASupervisor) {
  std::set<std::string> folders;
  for (const auto& entry : fs::recursive_directory_iterator(ASSAY_SOURCE_DIR "/src")) {
    if (entry.is_regular_file() && contains(read_file(entry.path()), ", \"supervisor\"}")) {
      folders.insert(entry.path().parent_path().filename());
    }
  }
  EXPECT_THAT(folders, ElementsAre("sandbox"));
}

} // namespace
} // namespace assay
