// A temporary project, and the real `assay` to run in it.
#pragma once

#include "process/command.h"
#include "support/error.h"
#include "support/files.h"
#include "support/json.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/types.h>

#include <algorithm>
#include <array>
#include <set>

namespace assay {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

class Scratch {
public:
  /// `name` is that of the project's folder.
  explicit Scratch(const std::string& name = "project");
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const fs::path& root() const { return root_; }
  void write(const std::string& name, std::string_view content) const;
  /// From the source tree.
  void copy(const fs::path& folder) const;

  /// An assay.toml with one build command and one suite.
  void configure(const std::string& build, const std::string& suite = "./test",
                 const std::string& top = "") const;
  /// code.c with `add`, and a test.c whose `main` has this body.
  void write_c_project(const std::string& main_body, const std::string& top = "") const;

  /// Makes GCC and Clang link with gold, if it is there, which takes half the time of their usual
  /// linker. For tests that link many mutants and are not about linking.
  void link_quickly();

  /// As in a container, which lets it make no namespace.
  void break_bubblewrap();

  /// Commits all files, in a repository that it makes if there is none.
  void commit(const std::string& subject) const;

  Ran shell(const std::string& command) const;
  Ran assay(const std::string& arguments) const;
  /// Expects success.
  Json json(const std::string& arguments) const;

  /// For a command that is to be interrupted.
  pid_t start(const std::string& command) const;
  Ran finish(pid_t process) const;

  /// The content of every file outside `.assay`.
  std::map<std::string, std::string> snapshot() const;

  Environment environment = current_environment();

private:
  fs::path folder_;
  fs::path root_;
};

std::string assay_path();

/// Statuses by id.
std::map<std::string, std::string> statuses(const Json& result);
/// The status of the mutant that makes this replacement. There must be one, and only one.
Json mutant_with(const Json& result, const std::string& original, const std::string& replacement);

/// Polls for up to two minutes.
bool eventually(const std::function<bool()>& holds);

} // namespace assay
