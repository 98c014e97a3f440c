// Reads the command lines of GCC and Clang.
#pragma once

#include "support/files.h"
#include "support/serializable.h"

#include <string>
#include <vector>

namespace assay {

/// One run of the compiler, as the build asked for it.
struct CompilerRun {
  std::vector<std::string> argv;
  std::string directory;
  bool failed = false;
};
ASSAY_SERIALIZABLE(CompilerRun, argv, directory, failed)

struct CompilerLine {
  std::vector<std::string> flags;   ///< All but the compiler, the sources and `-o`.
  std::vector<std::string> sources; ///< C and C++ files.
  std::string output;
  bool has_inputs = false;
  bool only_preprocesses = false;
  bool links = true;

  bool has_flag(std::string_view flag) const;
};

/// Response files (`@file`) are read relative to `directory`.
CompilerLine read_compiler_line(const std::vector<std::string>& argv, const fs::path& directory);

/// Without a leading ccache, distcc or the like.
std::vector<std::string> without_launchers(std::vector<std::string> argv);

/// Whether the value of this flag is the next word, as in `-I dir`.
bool takes_next_word(std::string_view flag);

bool is_source_file(const fs::path& path);
bool is_header_file(const fs::path& path);

/// Whether it is the text of a C++20 module unit.
bool declares_module(std::string_view text);

enum class Platform {
  linux_system,
  bare_metal, ///< An ARM with no operating system, whose tests run on an emulator.
  other,      ///< No test can run its code here, as with firmware.
};

/// `has_emulator` says that the project runs tests on an emulator of a whole ARM system.
Platform platform_of(const std::string& compiler, const std::vector<std::string>& flags,
                     bool has_emulator);

/// Splits at spaces, and honours quotes and backslashes as a POSIX shell does. Expands nothing.
std::vector<std::string> split_words(std::string_view line);

/// Of the object that stands in for this source, on a command line that has this output.
std::string substitute_name(const fs::path& source, const std::string& output);

/// What assay's runtime must be compiled with, so that it calls nothing and finds its state file.
std::vector<std::string> runtime_flags(std::string_view state_folder);

} // namespace assay
