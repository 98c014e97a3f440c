#include "build/side_build.h"

#include "project/file_roles.h"
#include "support/elf.h"
#include "support/glob.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

bool is_c(const std::string& file) {
  return file.ends_with(".c");
}

/// "gcc-12" gives "g++-12", "clang" gives "clang++", and "cc" gives "c++".
std::string as_cpp_compiler(const std::string& compiler) {
  const fs::path path(compiler);
  std::string name = path.filename();
  for (const auto& [c, cpp] :
       {std::pair("clang", "clang++"), std::pair("gcc", "g++"), std::pair("cc", "c++")}) {
    if (!contains(name, "++") && contains(name, c)) {
      name.replace(name.find(c), std::string_view(c).size(), cpp);
    }
  }
  return path.parent_path() / name;
}

/// Without what writes other files, hides a fault from the sanitizers, or belongs to a link.
Words usable_flags(const Words& flags, bool as_other_language, bool by_other_compiler) {
  static const Words dropped{"-M*",         "-c",
                             "-O*",         "-g*",
                             "-W*",         "-flto*",
                             "-fsanitize*", "--coverage",
                             "-fprofile*",  "-ftest-coverage",
                             "-pedantic*",  "-fsyntax-only",
                             "-shared",     "-static*",
                             "-l*",         "-L*",
                             "-x",          "-fvisibility*"};
  static const Words portable{
      "-I*",      "-D*", "-U*", "-i*", "-std=*", "-pthread", "-f*signed-char", "-fno-exceptions",
      "-fno-rtti"};
  Words usable;
  for (auto flag = flags.begin(); flag != flags.end();) {
    const auto end = flag + (takes_next_word(*flag) && flag + 1 != flags.end() ? 2 : 1);
    const bool is_of_language = flag->starts_with("-std=") || *flag == "-ansi";
    if (flag->starts_with('-') && !any_name_matches(dropped, *flag) &&
        !(as_other_language && is_of_language) &&
        (!by_other_compiler || any_name_matches(portable, *flag))) {
      usable.insert(usable.end(), flag, end);
    }
    flag = end;
  }
  return usable;
}

/// Test frameworks need C++14, and what is thrown must be caught.
void make_fit_for_tests(Words& flags) {
  std::erase_if(flags, [](const std::string& flag) {
    return any_name_matches(
        {"-std=*++98", "-std=*++03", "-std=*++0x", "-std=*++11", "-ansi", "-fno-exceptions"}, flag);
  });
  if (std::ranges::none_of(flags,
                           [](const std::string& flag) { return flag.starts_with("-std="); })) {
    flags.emplace_back("-std=gnu++17");
  }
}

} // namespace

std::vector<Unit> units_under_test(const Workspace& workspace, const ParseResult& parsed) {
  std::vector<Unit> units;
  std::set<std::string> seen;
  for (const Unit& unit : workspace.units()) {
    const std::string name = relative_to(unit.file, parsed.input.root);
    const auto left_out = parsed.left_out.find(name);
    const bool is_beside =
        left_out != parsed.left_out.end() && !parsed.input.test_files.contains(name) &&
        workspace.copy().has_file(name) &&
        role_of(name, workspace.copy().original_text(name), {}) == FileRole::mutated;
    if ((parsed.input.selected.contains(name) || is_beside) && seen.insert(name).second) {
      units.push_back(unit);
    }
  }
  return units;
}

std::vector<fs::path> include_folders(const Unit& unit) {
  std::vector<fs::path> folders;
  for (auto flag = unit.flags.begin(); flag != unit.flags.end(); ++flag) {
    for (const std::string_view prefix : {"-I", "-isystem", "-iquote"}) {
      if (flag->starts_with(prefix) && (*flag != prefix || flag + 1 != unit.flags.end())) {
        const fs::path folder =
            fs::path(unit.directory) / (*flag == prefix ? flag[1] : flag->substr(prefix.size()));
        folders.push_back((folder / "x").lexically_normal().parent_path());
      }
    }
  }
  return folders;
}

SideBuild::SideBuild(Workspace& workspace, const ParseResult& parsed, SideOptions options)
    : workspace_(workspace), parsed_(parsed), options_(std::move(options)),
      folder_(workspace.project().state_folder() / options_.name) {
  fs::create_directories(folder_);
  const LockedProject& project = workspace.project();
  for (unsigned job = 0; job < project.jobs; ++job) {
    executors_.push_back(std::make_unique<Executor>(
        project.sandbox.for_plain_build(project.root, project.state_folder())));
  }
}

SideBuild::~SideBuild() {
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!used_.empty() && !used_.contains(entry->path())) {
      std::error_code ignored;
      fs::remove(entry->path(), ignored);
    }
  }
}

void SideBuild::use_mutant(const Mutant* mutant) {
  mutant_.reset();
  if (mutant != nullptr) {
    mutant_.emplace(workspace_, 0).edit(*mutant);
  }
}

/// "@output" in `argv` stands for the file that it makes.
ProcessResult SideBuild::run(Words argv, const fs::path& directory, const fs::path& output,
                             std::size_t thread) {
  // An archive names its members by their paths from itself, so only compilers see the mutant.
  const bool reads_mutant = mutant_ && std::ranges::count(argv, "-c") > 0;
  const fs::path made = reads_mutant ? fs::path(mutant_->copy().site().io) / "object" : output;
  *std::ranges::find(argv, "@output") = made;
  Request request{.command = {std::move(argv), directory, neutral_environment()}};
  if (!reads_mutant) {
    return executors_[thread]->run(request);
  }
  request.limits = mutant_->limits();
  // No plain build says how much time and memory these take with the sanitizers.
  request.limits.memory = std::max<std::uint64_t>(request.limits.memory, 4ULL << 30);
  request.limits.seconds = static_cast<double>(workspace_.project().config.limits.baseline_seconds);
  request.command.environment["TMPDIR"] = mutant_->copy().temporary_folder();
  ProcessResult result = mutant_->copy().executor().run(request);
  if (result.succeeded()) {
    fs::rename(mutant_->copy().actual_path(made), output);
  }
  return result;
}

/// Of what that unit reads; for an empty name, of all that any unit of the code under test does.
std::string SideBuild::hash_of_code(const std::string& reader) const {
  Words parts;
  for (const auto& [name, readers] : parsed_.plan.read_by) {
    const bool counts = reader.empty()
                            ? !is_source_file(name) && !parsed_.input.test_files.contains(name)
                            : readers.contains(reader);
    if (counts) {
      const fs::path file = parsed_.input.root / name;
      parts.push_back(
          hash_of(try_read_file(mutant_ ? mutant_->copy().actual_path(file) : file).value_or("")));
    }
  }
  for (const auto& [path, hash] : parsed_.plan.inputs) {
    parts.push_back(relative_inside(path, parsed_.input.root) ? "" : hash);
  }
  std::erase(parts, "");
  return hash_of_parts(parts);
}

/// With an empty `key`, it always runs.
Artifact SideBuild::make(const std::string& name, const std::string& key, Words argv,
                         const fs::path& directory, std::size_t thread) {
  const fs::path file =
      folder_ / fmt::format("{}-{}", hash_of(key + hash_of_parts(argv)).substr(0, 16), name);
  {
    const std::scoped_lock lock(mutex_);
    used_.insert(file);
  }
  if (!key.empty() && fs::exists(file)) {
    return {file};
  }
  const fs::path draft = file.string() + ".draft";
  remove_tree(draft);
  const ProcessResult result = run(std::move(argv), directory, draft, thread);
  if (!result.succeeded()) {
    return {{}, result.output.empty() ? describe_ending(result) : result.output};
  }
  fs::rename(draft, file);
  return {file};
}

Artifact SideBuild::compile_unit(const Unit& unit, std::size_t thread) {
  const bool is_other = !options_.compiler.empty();
  const std::string& own = is_other ? options_.compiler : unit.compiler;
  Words argv = usable_flags(unit.flags, false, is_other);
  argv.insert(argv.begin(), options_.flags.begin(), options_.flags.end());
  argv.insert(argv.begin(), is_other && contains(unit.compiler, "++") ? as_cpp_compiler(own) : own);
  argv.insert(argv.end(), {"-w", "-Dmain=assay_unused_main", "-c", unit.file, "-o", "@output"});
  return make(fs::path(unit.file).filename().string() + ".o",
              hash_of_code(relative_to(unit.file, parsed_.input.root)), std::move(argv),
              unit.directory, thread);
}

Artifact SideBuild::library() {
  const std::vector<Unit> units = units_under_test(workspace_, parsed_);
  std::vector<Artifact> objects(units.size());
  parallel_for(units.size(), mutant_ ? 1 : executors_.size(),
               [&](std::size_t index, std::size_t thread) {
                 objects[index] = compile_unit(units[index], thread);
               });
  Words argv{"ar", "rcsT", "@output"};
  for (const Artifact& object : objects) {
    if (object.file.empty()) {
      return object;
    }
    argv.push_back(object.file);
  }
  return make("code.a", "objects", std::move(argv), folder_, 0);
}

Artifact SideBuild::compile(const std::string& name, const std::string& text, const Unit& like,
                            const Words& more_flags, bool stands_alone) {
  const fs::path source = folder_ / name;
  update_file(source, text);
  used_.insert(source);
  const std::string& own = options_.compiler.empty() ? like.compiler : options_.compiler;
  Words argv = usable_flags(like.flags, is_c(name) != is_c(like.file), !options_.compiler.empty());
  if (!is_c(name)) {
    make_fit_for_tests(argv);
  }
  argv.insert(argv.begin(), options_.flags.begin(), options_.flags.end());
  argv.insert(argv.begin(), is_c(name) ? own : as_cpp_compiler(own));
  argv.insert(argv.end(), more_flags.begin(), more_flags.end());
  argv.insert(argv.end(), {"-w", "-x", is_c(name) ? "c" : "c++", "-c", source, "-o", "@output"});
  std::string key = text + (stands_alone ? "" : hash_of_code(""));
  for (const auto& [file, readers] : parsed_.plan.read_by) { // It may include a source file.
    if (is_source_file(file) && contains(text, fs::path(file).filename().string() + "\"")) {
      key += hash_of_code(file);
    }
  }
  return make(name + ".o", key, std::move(argv), like.directory, 0);
}

Words SideBuild::other_libraries() {
  Words archives;
  std::set<std::string> shared;
  for (const auto& entry : fs::recursive_directory_iterator(
           workspace_.copy().folder(), fs::directory_options::skip_permission_denied)) {
    const std::string path = entry.path();
    if (entry.is_symlink() || !entry.is_regular_file() || contains(path, "/CMakeFiles/") ||
        contains(path, "meson-private")) {
      continue;
    }
    if (path.ends_with(".a") &&
        !any_name_matches({"*_main*.a", "*Main*.a"}, entry.path().filename().native())) {
      archives.push_back(path);
    } else if (is_executable_file(path) && is_elf_file(path)) {
      const ProcessResult listed =
          executors_[0]->run({.command = {{"ldd", path}, folder_, neutral_environment()}});
      for (const std::string_view line : split_lines(listed.output)) {
        const std::size_t from = line.find("=> /");
        const std::string library(from == std::string_view::npos
                                      ? ""
                                      : line.substr(from + 3, line.rfind(" (") - from - 3));
        if (!library.empty() &&
            !any_name_matches({"*/lib?san.*", "*/libubsan.*", "*/libc.so*", "*_main*"}, library)) {
          shared.insert(library);
        }
      }
    }
  }
  std::ranges::sort(archives);
  Words words = archives;
  for (const std::string& library : shared) {
    words.insert(words.end(), {library, "-Wl,-rpath," + fs::path(library).parent_path().string()});
  }
  return words;
}

Artifact SideBuild::link(const std::string& name, const Unit& like, const Words& inputs) {
  if (!other_libraries_) {
    other_libraries_ = other_libraries();
  }
  Words argv{as_cpp_compiler(options_.compiler.empty() ? like.compiler : options_.compiler), "-o",
             "@output"};
  argv.insert(argv.end(), options_.link_flags.begin(), options_.link_flags.end());
  argv.insert(argv.end(), {"-Wl,--as-needed", "-Wl,--start-group"});
  argv.insert(argv.end(), inputs.begin(), inputs.end());
  argv.insert(argv.end(), other_libraries_->begin(), other_libraries_->end());
  argv.insert(argv.end(), {"-Wl,--end-group", "-pthread", "-ldl"});
  return make(name, "", std::move(argv), folder_, 0);
}

} // namespace assay
