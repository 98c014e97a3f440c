#include "project/link_record.h"

#include "support/json.h"

#include <algorithm>

namespace assay {
namespace {

/// Empty unless the run links.
fs::path output_of(const CompilerRun& run) {
  const CompilerLine line = read_compiler_line(run.argv, run.directory);
  return line.links && line.has_inputs && !line.only_preprocesses && !line.output.empty()
             ? (fs::path(run.directory) / line.output).lexically_normal()
             : fs::path();
}

/// The values of a flag such as `-L`, whether joined to it or in the next word.
std::vector<std::string> values_of(const std::string& flag, const std::vector<std::string>& words) {
  std::vector<std::string> values;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == flag && word + 1 != words.end()) {
      values.push_back(word[1]);
    } else if (word->starts_with(flag)) {
      values.push_back(word->substr(flag.size()));
    }
  }
  return values;
}

/// What is copied into the program. A shared library is not.
std::vector<fs::path> inputs_of(const CompilerRun& run) {
  const CompilerLine line = read_compiler_line(run.argv, run.directory);
  std::vector<fs::path> inputs(line.sources.begin(), line.sources.end());
  std::ranges::copy_if(line.flags, std::back_inserter(inputs), [](const std::string& word) {
    return word.ends_with(".a") || word.ends_with(".o");
  });
  for (const std::string& folder : values_of("-L", line.flags)) {
    for (const std::string& library : values_of("-l", line.flags)) {
      inputs.push_back(fs::path(folder) / ("lib" + library + ".a"));
    }
  }
  return inputs;
}

} // namespace

std::vector<CompilerRun> LinkRecord::load() const {
  const Json saved = unpack(try_read_file(file_).value_or(""));
  return saved.is_array() ? saved.get<std::vector<CompilerRun>>() : std::vector<CompilerRun>();
}

void LinkRecord::note(const std::vector<CompilerRun>& runs) const {
  std::vector<CompilerRun> links = load();
  std::map<fs::path, std::size_t> positions;
  for (std::size_t i = 0; i < links.size(); ++i) {
    positions[output_of(links[i])] = i;
  }
  for (const CompilerRun& run : runs) {
    if (const fs::path output = output_of(run); !output.empty() && !run.failed) {
      const std::size_t position = positions.try_emplace(output, links.size()).first->second;
      links.resize(std::max(links.size(), position + 1));
      links[position] = run;
    }
  }
  update_file(file_, pack(links));
}

std::map<fs::path, std::vector<fs::path>> LinkRecord::programs() const {
  std::map<fs::path, std::vector<fs::path>> programs;
  for (const CompilerRun& run : load()) {
    for (const fs::path& input :
         std::ranges::count(run.argv, "-shared") == 0 ? inputs_of(run) : std::vector<fs::path>()) {
      programs[output_of(run)].push_back((run.directory / input).lexically_normal());
    }
  }
  return programs;
}

std::vector<CompilerRun> LinkRecord::outdated() const {
  std::vector<CompilerRun> links = load();
  std::erase_if(links, [&](const CompilerRun& run) {
    const std::optional<FileStamp> output = stamp_of(locate_(output_of(run)));
    return !output || std::ranges::none_of(inputs_of(run), [&](const fs::path& input) {
      return stamp_of(locate_(run.directory / input)).value_or(FileStamp()).modified >
             output->modified;
    });
  });
  return links;
}

} // namespace assay
