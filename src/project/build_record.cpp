#include "project/build_record.h"

#include "helper/compiler_line.h"
#include "sandbox/policy.h"
#include "support/elf.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

struct Consulted {
  std::map<std::string, std::set<Use>> inside; ///< By the project's names, of missing files too.
  std::map<std::string, std::string> outside;
  /// The programs that were built and then run, with the time that each had when it last ran.
  std::map<std::string, std::int64_t> programs;
  bool is_whole = true;
  bool misses_dependencies = false;

  bool has(const std::string& name, Use use) const {
    return inside.contains(name) && inside.at(name).contains(use);
  }
};
ASSAY_SERIALIZABLE(Consulted, inside, outside, programs, is_whole, misses_dependencies)

Consulted load(const WorkCopy& copy) {
  const Json stored = unpack(try_read_file(copy.folder() / "consulted").value_or(""));
  return stored.is_object() ? stored.get<Consulted>() : Consulted();
}

void save(const WorkCopy& copy, const Consulted& consulted) {
  update_file(copy.folder() / "consulted", pack(consulted));
}

fs::path unfinished_mark(const WorkCopy& copy) {
  return copy.folder() / "unfinished";
}

/// The inventory has a repository as one entry.
fs::path whole_entry(const fs::path& path) {
  const std::string_view repository = "/.git";
  const std::size_t inside = path.native().rfind("/.git/");
  return inside == std::string::npos ? path.native()
                                     : path.native().substr(0, inside + repository.size());
}

void add_lookup(const Lookup& lookup, const WorkCopy& copy, Consulted& consulted) {
  const fs::path path = fs::path(lookup.path).lexically_normal();
  if (!is_within(path.native(), copy.folder().parent_path().native())) {
    if (const auto read = read_for(lookup.use, lookup.path);
        read && !consulted.outside.contains(*read)) {
      consulted.outside[*read] = state_of_read(*read);
    }
    return;
  }
  std::error_code ignored;
  const fs::path real = fs::weakly_canonical(lookup.path, ignored);
  if (!real.empty() && !is_within(real.native(), copy.folder().parent_path().native())) {
    add_lookup({lookup.use, real}, copy, consulted); // A link has led out of the project.
  } else if (is_within(real.native(), (copy.folder() / "tree").native())) {
    const fs::path name = whole_entry(real.has_filename() ? real : real.parent_path());
    consulted.inside[relative_to(name, copy.source())].insert(lookup.use);
  }
  if (lookup.use == Use::executed && is_within(real.native(), copy.folder().native()) &&
      is_elf_file(real)) {
    consulted.programs[real] = stamp_of(real).value_or(FileStamp()).modified;
  }
}

bool may_matter_to_build(const std::string& name, const WorkCopy& copy,
                         const Consulted& consulted) {
  const bool is_edit = copy.has(name) && copy.had(name);
  if (is_edit && (is_source_file(name) || is_header_file(name))) {
    return consulted.has(name, Use::opened);
  }
  const fs::path folder = fs::path(name).parent_path();
  return !consulted.is_whole || consulted.inside.contains(name) ||
         (!is_edit && consulted.has(folder.empty() ? "." : folder, Use::listed));
}

} // namespace

void BuildRecord::begin_command() const {
  write_file(unfinished_mark(copy_), "");
}

void BuildRecord::end_command(const ProcessResult& result) const {
  Consulted consulted = load(copy_);
  consulted.is_whole = consulted.is_whole && result.lookups;
  const std::vector<Lookup> lookups = lookups_in(result.lookups.value_or(""));
  for (const Lookup& lookup : lookups) {
    add_lookup(lookup, copy_, consulted);
  }
  for (const Lookup& lookup : lookups) { // Such as caches and temporary files.
    for (const char* ending : {"", "/", "/."}) {
      if (lookup.use == Use::written) {
        consulted.outside.erase(lookup.path + ending);
      }
    }
  }
  save(copy_, consulted);
  remove_tree(unfinished_mark(copy_));
}

bool BuildRecord::is_outdated() const {
  const Consulted consulted = load(copy_);
  return fs::exists(unfinished_mark(copy_)) ||
         std::ranges::any_of(copy_.differences(),
                             [&](const std::string& name) {
                               return may_matter_to_build(name, copy_, consulted);
                             }) ||
         std::ranges::any_of(consulted.outside, [](const auto& read) {
           return state_of_read(read.first) != read.second;
         });
}

std::map<std::string, std::string> BuildRecord::outside() const {
  return load(copy_).outside;
}

std::optional<std::set<std::string>> BuildRecord::read_by_tools() const {
  const Consulted consulted = load(copy_);
  std::set<std::string> names;
  for (const auto& [name, uses] : consulted.inside) {
    if (copy_.has_file(name) && (uses.contains(Use::opened) || uses.contains(Use::executed))) {
      names.insert(name);
    }
  }
  return consulted.is_whole ? std::optional(names) : std::nullopt;
}

bool BuildRecord::has_idle_generator() const {
  return std::ranges::any_of(load(copy_).programs, [](const auto& program) {
    const std::optional<FileStamp> stamp = stamp_of(program.first);
    return stamp && stamp->modified != program.second;
  });
}

bool BuildRecord::misses_dependencies() const {
  return load(copy_).misses_dependencies;
}

void BuildRecord::note_missed_dependencies() const {
  Consulted consulted = load(copy_);
  consulted.misses_dependencies = true;
  save(copy_, consulted);
}

void BuildRecord::remove_products(const std::function<fs::path(const fs::path&)>& locate) const {
  const Consulted consulted = load(copy_);
  const fs::path source = locate(copy_.source());
  std::vector<fs::path> products{locate(copy_.build())};
  for (const auto& entry : fs::recursive_directory_iterator(source)) {
    const std::string name = relative_to(whole_entry(entry.path()), source);
    // What the user's own build has left in the project was copied, and then made again.
    if (!copy_.has(name) || (consulted.has(name, Use::written) && is_compiled(entry.path()))) {
      products.push_back(entry.path());
    }
  }
  std::ranges::for_each(products, remove_tree);
}

} // namespace assay
