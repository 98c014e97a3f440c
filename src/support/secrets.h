// Keeps the values of the environment out of what assay stores and prints. Any of them may be a
// secret, a mutant can make a test print one, and CI posts reports on pull requests.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace assay {

class Secrets {
public:
  /// Paths of this machine and a few settings such as `LANG` are no secrets.
  explicit Secrets(const std::map<std::string, std::string>& environment);
  /// Those of assay's own environment.
  static const Secrets& of_this_process();

  /// For a program's output: `${NAME}` takes the place of each value, and of any long part of one,
  /// since a mutant may print it cut short or changed.
  std::string mask(std::string_view output) const;

  /// For a name or a message: spares the short values and the parts that are more likely there by
  /// chance, unless the variable's name says that it is a secret.
  std::string hide(std::string_view text) const;
  /// For a command: likewise, but only whole values.
  /// `names` gains the variables that `reveal` needs to undo it.
  std::string hide(std::string_view text, std::vector<std::string>& names) const;
  /// Throws if the text needs a variable that is not set.
  std::string reveal(std::string_view text, const std::vector<std::string>& names) const;

private:
  std::string mask(std::string_view output, bool only_named_secrets) const;
  void add_parts(const std::string& name, std::string_view value, std::size_t length);

  std::map<std::string, std::string> environment_;
  std::vector<std::string> telling_; ///< The names that `hide` looks for, longest value first.
  /// By length: each part of a value, in lower case, with its variable.
  std::map<std::size_t, std::unordered_map<std::string, std::string>> parts_;
};

/// Shorthands for `mask` and `hide` of `Secrets::of_this_process()`.
std::string mask_secrets(std::string_view output);
std::string hide_secrets(std::string_view text);

} // namespace assay
