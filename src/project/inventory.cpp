#include "project/inventory.h"

#include "helper/compiler_line.h"
#include "process/variables.h"
#include "sandbox/reads.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <elf.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "project/repository.h"

#include <algorithm>
#include <fstream>
#include <set>

namespace assay {
namespace {

bool is_left_behind(const fs::path& path) {
  static const std::vector<std::string> names{".assay", ".git",       ".hg",
                                              ".svn",   "CMakeFiles", "CMakeCache.txt"};
  std::error_code ignored;
  return any_name_matches(names, path.filename().native()) ||
         (fs::exists(path / "CMakeCache.txt", ignored) &&
          !fs::exists(path / "CMakeLists.txt", ignored)) ||
         fs::exists(path / "meson-private", ignored) || fs::exists(path / "CACHEDIR.TAG", ignored);
}

/// Headers without an extension, and files like `table.x`, are code only if a compiler says so;
/// they are then read when needed.
bool is_code(const fs::path& path) {
  return is_source_file(path) || is_header_file(path);
}

class Scanner {
public:
  explicit Scanner(const fs::path& root) : root_(root) {}

  Inventory scan() {
    scan_folder(root_);
    add_neighbours();
    describe_data();
    add_repositories();
    return std::move(files_);
  }

private:
  void add_neighbours() {
    while (!neighbours_.empty()) {
      const fs::path neighbour = neighbours_.extract(neighbours_.begin()).value();
      if (!files_.contains(neighbour.lexically_relative(root_))) {
        add(neighbour);
      }
    }
  }

  void add_repositories() {
    const std::optional<fs::path> top =
        asking_git_.empty() ? std::nullopt : top_of_repository(root_);
    if (!top || !relative_inside(root_, *top)) {
      return;
    }
    // What is named by its path from the top of the repository, and lies beside the project.
    for (fs::path folder = root_; folder != *top && contains(asking_git_, "--show-");) {
      folder = folder.parent_path();
      for (const auto& entry : fs::directory_iterator(folder)) {
        if (!relative_inside(root_, entry.path()) &&
            contains(asking_git_, "/" + entry.path().filename().native())) {
          neighbours_.insert(entry.path());
        }
      }
    }
    add_neighbours();
    describe_data();
    work_trees_.insert(*top);
    for (const fs::path& tree : work_trees_) {
      if (top_of_repository(tree) == tree) {
        files_[(tree / ".git").lexically_relative(root_)] = {.kind = ProjectFile::Kind::repository,
                                                             .version = version_of_repository(tree),
                                                             .content = tree};
      }
    }
  }

  void scan_folder(const fs::path& folder) {
    throw_if_interrupted();
    for (const auto& entry :
         fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
      add(entry.path());
    }
  }

  void add(const fs::path& path) {
    const auto stamp = stamp_of(path);
    if (path.filename() == ".git") {
      work_trees_.insert(path.parent_path());
    }
    if (!stamp || is_left_behind(path)) {
      return;
    }
    ProjectFile file{.stamp = *stamp};
    if (S_ISDIR(stamp->mode)) {
      file.kind = ProjectFile::Kind::folder;
      scan_folder(path);
    } else if (S_ISLNK(stamp->mode)) {
      file.kind = ProjectFile::Kind::link;
      file.version = file.content = link_target(path);
    } else if (S_ISREG(stamp->mode) && ::access(path.c_str(), R_OK) == 0) {
      file.is_code = is_code(path);
      if (file.is_code || is_build_file(path)) {
        read_text(path, file);
      }
    } else {
      return;
    }
    files_[path.lexically_relative(root_)] = std::move(file);
  }

  void describe(const fs::path& path, ProjectFile& file, std::string_view content) {
    const bool gives_commands = is_build_file(path) || content.starts_with("#!") ||
                                path.extension() == ".py" || path.extension() == ".sh";
    if (gives_commands ? needs_repository(content)
                       : file.is_code && contains(content, "--show-toplevel")) {
      asking_git_ += content;
    }
    file.version = fmt::format("{}-{:o}", hash_of(content), file.stamp.mode);
    file.variables = variables_named_in(content, passing_);
  }

  void read_text(const fs::path& path, ProjectFile& file) {
    std::string content = read_file(path);
    describe(path, file, content);
    find_neighbours(path, content, file.is_code);
    if (file.is_code) {
      file.content = std::move(content);
    }
  }

  /// The smallest are read and copied, up to a total that costs no time to speak of. A placeholder
  /// takes a block of the disk too. What the user's build has left must be a copy: see `WorkCopy`.
  void describe_data() {
    constexpr std::uint64_t most_to_copy = 32 << 20;
    constexpr std::uint64_t largest_to_hash = 1 << 20;
    constexpr std::uint64_t block = 4096;
    std::multimap<std::uint64_t, Inventory::value_type*> by_size;
    for (auto& entry : files_) {
      if (entry.second.kind == ProjectFile::Kind::file && entry.second.version.empty()) {
        by_size.emplace(entry.second.stamp.size, &entry);
      }
    }
    std::uint64_t total = 0;
    for (const auto& [size, entry] : by_size) {
      throw_if_interrupted();
      const fs::path path = root_ / entry->first;
      ProjectFile& file = entry->second;
      total += size;
      file.is_bulky = total > most_to_copy && size > block && !is_compiled(path);
      if (file.is_bulky || size > largest_to_hash) {
        file.version = state_of_read(path);
      } else {
        describe(path, file, read_file(path));
      }
    }
  }

  /// A link into the project must lead into the copy, and any other to where it led before.
  std::string link_target(const fs::path& link) const {
    std::error_code ignored;
    const fs::path target =
        fs::weakly_canonical(link.parent_path() / fs::read_symlink(link), ignored);
    if (target.empty()) {
      return fs::read_symlink(link);
    }
    return relative_inside(target, root_) ? target.lexically_relative(link.parent_path()) : target;
  }

  void find_neighbours(const fs::path& file, std::string_view text, bool only_includes) {
    for (const std::string_view line : split_lines(text)) {
      if (!contains(line, "../") || trim(line).starts_with('#') != only_includes) {
        continue;
      }
      for (std::size_t at = line.find("../"); at != std::string_view::npos;
           at = line.find("../", at)) {
        const std::size_t end = std::min(line.find_first_of(" \t\"')(>;:$*,", at), line.size());
        note_reference((file.parent_path() / line.substr(at, end - at)).lexically_normal());
        at = end;
      }
    }
  }

  /// Takes the outermost folder of the target that does not hold the project itself.
  void note_reference(const fs::path& target) {
    std::error_code ignored;
    if (relative_inside(target, root_) || !fs::exists(target, ignored)) {
      return;
    }
    fs::path neighbour;
    for (const fs::path& part : target) {
      neighbour /= part;
      if (!part.empty() && !relative_inside(root_, neighbour)) {
        if (neighbour.parent_path() != neighbour.root_path()) { // Never /usr or the like.
          neighbours_.insert(neighbour);
        }
        return;
      }
    }
  }

  const fs::path& root_;
  const std::vector<std::string> passing_ = passing_variables();
  Inventory files_;
  std::set<fs::path> neighbours_;
  std::set<fs::path> work_trees_; ///< Such as submodules.
  std::string asking_git_;        ///< The text of the files that need a repository.
};

} // namespace

bool is_build_file(const fs::path& path) {
  static const std::vector<std::string> names{
      "CMakeLists.txt", "*.cmake",   "CMake*Presets.json", "meson.build", "meson_options.txt",
      "meson.options",  "Makefile*", "makefile*",          "GNUmakefile", "*.mk",
      "*.am",           "*.ac",      "configure",          "*.ninja",     "SConstruct",
      "build*.sh"};
  return any_name_matches(names, path.filename().native());
}

bool has_bulky_files(const Inventory& inventory) {
  return std::ranges::any_of(inventory, [](const auto& entry) { return entry.second.is_bulky; });
}

bool is_compiled(const fs::path& file) {
  Elf32_Ehdr head{}; // The fields that are read here lie alike in a 64-bit header.
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&head), sizeof head);
  const std::string_view magic(reinterpret_cast<const char*>(head.e_ident), SELFMAG);
  return (magic == ELFMAG && head.e_type != ET_CORE) || magic == "!<ar" ||
         file.extension() == ".lo" || file.extension() == ".la";
}

Inventory take_inventory(const fs::path& root) {
  return Scanner(root).scan();
}

Environment environment_for(const Inventory& inventory) {
  std::set<std::string> named;
  for (const auto& [name, file] : inventory) {
    named.insert(file.variables.begin(), file.variables.end());
  }
  return lasting_environment(named);
}

} // namespace assay
