#include "helper/compiler_line.h"

#include "support/hash.h"
#include "support/text.h"

#include <fmt/format.h>

#include "support/glob.h"
#include "support/regex.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace assay {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::vector<std::string> expand_response_files(const std::vector<std::string>& argv,
                                               const fs::path& directory) {
  std::vector<std::string> words;
  for (const std::string& word : argv) {
    const auto content =
        word.starts_with('@') ? try_read_file(directory / word.substr(1)) : std::nullopt;
    if (content) {
      std::ranges::move(split_words(*content), std::back_inserter(words));
    } else {
      words.push_back(word);
    }
  }
  return words;
}

void note_mode(std::string_view flag, CompilerLine& line) {
  if (is_one_of(flag, {"-E", "-M", "-MM"})) {
    line.only_preprocesses = true;
  }
  if (line.only_preprocesses ||
      is_one_of(flag, {"-c", "-S", "-fsyntax-only", "-r", "--precompile"})) {
    line.links = false;
  }
}

} // namespace

bool CompilerLine::has_flag(std::string_view flag) const {
  return std::ranges::find(flags, flag) != flags.end();
}

bool takes_next_word(std::string_view flag) {
  return is_one_of(flag, {"-o",       "-I",         "-D",        "-U",           "-L",
                          "-l",       "-x",         "-u",        "-z",           "-T",
                          "-B",       "-e",         "-MF",       "-MT",          "-MQ",
                          "-MJ",      "-include",   "-imacros",  "-isystem",     "-iquote",
                          "-iprefix", "-idirafter", "-isysroot", "-include-pch", "--sysroot",
                          "-target",  "-Xlinker",   "-Xclang",   "-Xassembler",  "-Xpreprocessor",
                          "-mllvm",   "--param",    "-dumpbase", "-dumpdir",     "-aux-info"});
}

bool is_source_file(const fs::path& path) {
  return is_one_of(path.extension().native(), {".c", ".cc", ".cpp", ".cxx", ".c++", ".cp", ".C",
                                               ".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp"});
}

bool is_header_file(const fs::path& path) {
  return is_one_of(path.extension().native(), {".h", ".hh", ".hpp", ".hxx", ".h++", ".H", ".inl",
                                               ".inc", ".ipp", ".tpp", ".tcc", ".txx", ".def"});
}

bool declares_module(std::string_view text) {
  return contains(text, "module") &&
         search_for(R"((?m)^[ \t]*(export\s+)?module(\s+[\w.:]+)?\s*;)").matches(text);
}

Platform platform_of(const std::string& compiler, const std::vector<std::string>& flags,
                     bool has_emulator) {
  std::string target = fs::path(compiler).filename();
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (flag->starts_with("--target=") || (flag != flags.begin() && flag[-1] == "-target")) {
      target = flag->substr(flag->find('=') + 1) + "-";
    }
  }
  if (contains(target, "linux") || !any_name_matches({"*-eabi*", "*-elf-*", "*-none-*",
                                                      "*-mingw32-*", "avr-*", "msp430-*", "wasm*"},
                                                     target)) {
    return Platform::linux_system;
  }
  return has_emulator && any_name_matches({"arm*", "thumb*"}, target) ? Platform::bare_metal
                                                                      : Platform::other;
}

std::vector<std::string> without_launchers(std::vector<std::string> argv) {
  while (
      argv.size() > 1 && !argv[1].starts_with('-') &&
      is_one_of(fs::path(argv[0]).filename().native(), {"ccache", "sccache", "distcc", "icecc"})) {
    argv.erase(argv.begin());
  }
  return argv;
}

CompilerLine read_compiler_line(const std::vector<std::string>& argv, const fs::path& directory) {
  const std::vector<std::string> words = expand_response_files(argv, directory);
  CompilerLine line;
  bool only_headers = true;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (takes_next_word(word) && i + 1 < words.size()) {
      const std::string& value = words[++i];
      if (word == "-o") {
        line.output = value;
      } else {
        line.flags.insert(line.flags.end(), {word, value});
      }
    } else if (word.starts_with("-o") && word.size() > 2 && !word.starts_with("-obj")) {
      line.output = word.substr(2);
    } else if (word.starts_with('-')) {
      note_mode(word, line);
      line.flags.push_back(word);
    } else {
      line.has_inputs = true;
      only_headers = only_headers && is_header_file(word);
      (is_source_file(word) ? line.sources : line.flags).push_back(word);
    }
  }
  line.links = line.links && !only_headers;
  return line;
}

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = '\0';
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (quote == '\0' && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) {
      words.emplace_back();
    }
    const std::string_view next = line.substr(i + 1, 1);
    const bool escapes = letter == '\\' && !next.empty() &&
                         (quote == '\0' || (quote == '"' && contains("\"\\$`", next)));
    if (escapes) {
      words.back() += line[++i];
    } else if (quote == '\0' && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (letter == quote) {
      quote = '\0';
    } else {
      words.back() += letter;
    }
  }
  return words;
}

std::string substitute_name(const fs::path& source, const std::string& output) {
  return hash_of_parts({fs::weakly_canonical(source), output}) + ".o";
}

std::vector<std::string> runtime_flags(std::string_view state_folder) {
  std::string literal;
  for (const char letter : state_folder) {
    literal += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return {"-fno-builtin", "-fno-stack-protector",
          fmt::format("-DASSAY_BYTE_ORDER={}", __BYTE_ORDER__),
          fmt::format("-DASSAY_STATE_FOLDER=\"{}\"", literal)};
}

} // namespace assay
