#include "rewrite/parser_flags.h"

#include "helper/compiler_line.h"
#include "rewrite/planner.h"
#include "support/bundle.h"
#include "support/glob.h"
#include "support/text.h"

#include <clang/Basic/Version.inc>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <fmt/format.h>

namespace assay {
namespace {

using Words = std::vector<std::string>;

bool is_about_files_or_macros(const std::string& flag) {
  static const Words patterns{"-I*",        "-D*",         "-U*",        "-isystem*",
                              "-iquote*",   "-idirafter*", "-include",   "-imacros",
                              "-isysroot*", "--sysroot*",  "-nostdinc*", "-stdlib=*"};
  return any_name_matches(patterns, flag);
}

bool is_about_the_language(const std::string& flag) {
  static const Words patterns{"-std=*",
                              "-ansi",
                              "-O",
                              "-O?",
                              "-Ofast",
                              "-pthread",
                              "-m32",
                              "-m64",
                              "-march=*",
                              "-msse*",
                              "-mssse3",
                              "-mavx",
                              "-mavx2",
                              "-mavx512f",
                              "-mavx512bw",
                              "-mavx512vl",
                              "-mavx512dq",
                              "-mbmi",
                              "-mbmi2",
                              "-mfma",
                              "-mf16c",
                              "-maes",
                              "-msha",
                              "-mpclmul",
                              "-mpopcnt",
                              "-mlzcnt",
                              "-mcrc32",
                              "--target=*",
                              "-target",
                              "-fexceptions",
                              "-fno-exceptions",
                              "-frtti",
                              "-fno-rtti",
                              "-f*signed-char",
                              "-fshort-enums",
                              "-fshort-wchar",
                              "-fchar8_t",
                              "-fno-char8_t",
                              "-fms-extensions",
                              "-fgnu89-inline",
                              "-ffreestanding",
                              "-ffast-math",
                              "-fno-access-control",
                              "-fno-operator-names",
                              "-fPIC",
                              "-fpic",
                              "-ftemplate-depth*",
                              "-fconstexpr-depth=*",
                              "-fblocks",
                              "-trigraphs",
                              "-fsized-deallocation",
                              "-fprebuilt-module-path=*",
                              "-fmodule-file=*"};
  return any_name_matches(patterns, flag);
}

/// All but the inputs of a link, and what would write a file or change the output's form.
bool is_for_preprocessor(const std::string& flag) {
  static const Words others{
      "-M*",           "-Wp,*-M*",      "-c",       "-S",        "-P",
      "-C*",           "-d*",           "-l*",      "-L*",       "-save-temps*",
      "--save-temps*", "-include-pch",  "-fdeps-*", "-fmodule*", "-fplugin*",
      "-fsyntax-only", "-ftime-trace*", "-fdump-*", "-aux-info"};
  return flag.starts_with('-') && !any_name_matches(others, flag);
}

bool is_cpp(const Unit& unit) {
  const auto language = std::ranges::find(unit.flags, "-x");
  if (language != unit.flags.end() && language + 1 != unit.flags.end()) {
    return language[1].starts_with("c++");
  }
  return fs::path(unit.file).extension() != ".c" ||
         contains(fs::path(unit.compiler).filename().native(), "++");
}

/// The flags for which `wanted` holds, each with its value.
Words select_flags(const Words& flags, bool (*wanted)(const std::string&)) {
  Words selected;
  for (auto flag = flags.begin(); flag != flags.end();) {
    const auto end = flag + (takes_next_word(*flag) && flag + 1 != flags.end() ? 2 : 1);
    if (wanted(*flag)) {
      selected.insert(selected.end(), flag, end);
    }
    flag = end;
  }
  return selected;
}

/// With the header in the place of its precompiled form, which only its own compiler can read. The
/// shim sees to it that the header lies beside that.
Words without_precompiled_headers(const Words& flags) {
  Words plain;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const bool is_wrapped = flags[i] == "-Xclang" && i + 3 < flags.size() &&
                            flags[i + 1].starts_with("-include") && flags[i + 2] == "-Xclang";
    if (is_wrapped) { // As CMake gives them: first the precompiled form, and then the header.
      plain.insert(plain.end(), {"-include", flags[i + 3]});
      plain.resize(plain.size() - (flags[i + 1] == "-include-pch" ? 2 : 0));
      i += 3;
    } else if (flags[i] == "-include-pch" && i + 1 < flags.size()) {
      plain.insert(plain.end(), {"-include", fs::path(flags[++i]).replace_extension()});
    } else {
      plain.push_back(flags[i]);
    }
  }
  return plain;
}

/// The standard that the compiler uses when it is told none, which need not be Clang's.
std::string default_standard(const CompilerIdentity& compiler, bool cpp) {
  const auto version = compiler.macros.find(cpp ? "__cplusplus" : "__STDC_VERSION__");
  const std::string year = version != compiler.macros.end() ? version->second.substr(0, 4) : "";
  const std::map<std::string, std::string> standards{{"1997", "98"}, {"1999", "99"},
                                                     {"2011", "11"}, {"2014", "14"},
                                                     {"2020", "20"}, {"2023", "23"}};
  const auto known = standards.find(year);
  return (cpp ? "-std=gnu++" : "-std=gnu") + (known != standards.end() ? known->second : "17");
}

/// What it does otherwise than Clang would for the same triple.
Words flags_for_target(const Unit& unit, const CompilerIdentity& compiler) {
  Words flags = select_flags(unit.flags, [](const std::string& flag) {
    return any_name_matches({"-mcpu=*", "-mthumb", "-marm", "-mfloat-abi=*", "-mfpu=*", "-mabi=*",
                             "-m*-endian", "-mmcu=*"},
                            flag);
  });
  const auto& macros = compiler.macros;
  const auto enum_size = macros.find("__ARM_SIZEOF_MINIMAL_ENUM");
  flags.insert(flags.end(),
               {"--target=" + compiler.target,
                macros.contains("__CHAR_UNSIGNED__") ? "-funsigned-char" : "-fsigned-char"});
  if (enum_size != macros.end() && enum_size->second == "1") {
    flags.emplace_back("-fshort-enums");
  }
  return flags;
}

Words flags_for_system_headers(const CompilerIdentity& compiler) {
  if (compiler.system_directories.empty()) {
    return compiler.include_directory.empty() ? Words()
                                              : Words{"-idirafter", compiler.include_directory};
  }
  Words flags{"-nostdlibinc"};
  for (const fs::path folder : compiler.system_directories) {
    flags.insert(flags.end(), {"-idirafter", folder.lexically_normal()});
  }
  return flags;
}

} // namespace

bool is_foreign_target(const std::string& triple) {
  const llvm::Triple::ArchType processor = llvm::Triple(triple).getArch();
  // LLVM knows the name of Xtensa, but not every Clang can parse for it.
  return processor != llvm::Triple::UnknownArch && processor != llvm::Triple::xtensa &&
         processor != llvm::Triple(llvm::sys::getProcessTriple()).getArch();
}

Words search_path_command(const Unit& unit) {
  Words command = identity_command(unit);
  command.insert(command.begin(), {"/bin/sh", "-c", R"(exec "$@" -v 2>&1 >/dev/null)", "sh"});
  std::ranges::move(
      select_flags(unit.flags,
                   [](const std::string& flag) { return flag.starts_with("--sysroot"); }),
      std::back_inserter(command));
  return command;
}

std::string parser_version() {
  return "Clang " CLANG_VERSION_STRING;
}

fs::path parser_headers() {
  static const fs::path headers = bundle_folder().value_or(CLANG_RESOURCE_DIR) / "include";
  return headers;
}

Words identity_command(const Unit& unit) {
  Words command =
      select_flags(without_precompiled_headers(unit.flags), [](const std::string& flag) {
        // Clang is given the rest as they are. Without them, many units share one answer.
        return is_for_preprocessor(flag) && !is_about_files_or_macros(flag) && flag != "-x" &&
               flag != "-Xclang" && (!flag.starts_with("-W") || flag.starts_with("-Wp,"));
      });
  command.insert(command.begin(), unit.compiler);
  command.insert(command.end(), {"-w", "-x", is_cpp(unit) ? "c++" : "c", "-dM", "-E", "/dev/null"});
  return command;
}

Words checking_command(const Unit& unit) {
  Words command = select_flags(without_precompiled_headers(unit.flags), is_for_preprocessor);
  command.insert(command.begin(), unit.compiler);
  // Not -fsyntax-only, under which GCC leaves out many warnings.
  command.insert(command.end(),
                 {"-fdiagnostics-color=never", "-S", "-o", "/dev/null", unit.path_to_open()});
  return command;
}

Words preprocessor_command(const Unit& unit) {
  Words command = select_flags(without_precompiled_headers(unit.flags), is_for_preprocessor);
  command.insert(command.begin(), unit.compiler);
  command.insert(command.end(), {"-w", "-E", "-dD", "-dI", unit.path_to_open()});
  return command;
}

std::string identity_key(const Unit& unit) {
  return join(identity_command(unit), " ");
}

Words parser_command(const Unit& unit, const CompilerIdentity& compiler) {
  const bool cpp = is_cpp(unit);
  Words command{cpp ? "/usr/bin/clang++" : "/usr/bin/clang", "-fsyntax-only",
                "-resource-dir=" + parser_headers().parent_path().string(), "-Wno-everything",
                "-ferror-limit=5", "-fbracket-depth=4096", "-fconstexpr-steps=100000000",
                // GCC's own <omp.h> names a deallocator in this attribute, which Clang rejects.
                "-D__malloc__(...)=", default_standard(compiler, cpp)};
  // These come from -Wp, a wrapper or the like. With `_OPENMP` but without OpenMP, its loops stay
  // ordinary statements in the tree. The compiler's own names would mislead the system's headers.
  for (const auto& [name, value] : compiler.macros) {
    if (!name.starts_with("__") && name != "_STDC_PREDEF_H") {
      command.push_back(fmt::format("-D{}={}", name, value));
    }
  }
  std::ranges::move(select_flags(without_precompiled_headers(unit.flags),
                                 [](const std::string& flag) {
                                   return is_about_files_or_macros(flag) ||
                                          is_about_the_language(flag);
                                 }),
                    std::back_inserter(command));
  if (!compiler.target.empty()) {
    std::ranges::move(flags_for_target(unit, compiler), std::back_inserter(command));
  }
  std::ranges::move(flags_for_system_headers(compiler), std::back_inserter(command));
  const std::string_view modules = "-fprebuilt-module-path=";
  for (std::string& flag : command) {
    if (flag.starts_with(modules)) { // Clang takes this one as relative to assay's own folder.
      flag =
          std::string(modules) + (fs::path(unit.directory) / flag.substr(modules.size())).native();
    }
  }
  // The build makes the modules that this one imports, from text that may have hooks in it.
  command.insert(command.end(), {"-Xclang", "-fno-validate-pch"});
  command.insert(command.end(), {"-x", cpp ? "c++" : "c", unit.path_to_open()});
  return command;
}

} // namespace assay
