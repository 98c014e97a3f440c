// How a command declares itself. CLI11 stays behind this, in one file, as it is slow to compile.
#pragma once

#include "cli/invocation.h"
#include "execution/test_listing.h"

#include <functional>
#include <memory>
#include <variant>

namespace assay {

struct Option {
  using Target =
      std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<double>*,
                   std::optional<std::string>*, std::uint64_t*, std::optional<std::uint64_t>*>;

  /// "-o,--output"; or a word without dashes, for an argument, in brackets if it is optional.
  std::string names;
  std::string value_name;
  std::string help;
  Target target;
  std::vector<std::string> choices; ///< If any, the only values allowed.
};

class CliCommand {
public:
  virtual ~CliCommand() = default;

  /// Two words for one of a family, such as "catalog add".
  virtual std::string name() const = 0;
  virtual std::string summary() const = 0;
  virtual std::string example() const = 0;
  /// Apart from `-C` and `--json`, which every command has.
  virtual std::vector<Option> options() = 0;
  /// Where the words after `--` go, for a command that runs one of the user's.
  virtual std::vector<std::string>* trailing_command() { return nullptr; }
  virtual ExitCode execute(Invocation& invocation) = 0;
};

Option jobs_option(std::uint64_t& jobs);

/// The flags of the commands that build and run the tests.
struct TestFlags {
  TestChoice tests;
  bool is_fresh = false;
  std::uint64_t jobs = 0;

  /// With `own` in front.
  std::vector<Option> options(std::vector<Option> own);
  Session session(const Invocation& invocation) const;
};

} // namespace assay
