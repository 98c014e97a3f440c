// What the shells' completion scripts ask. The logic is here, so that it is written once.
#include "cli/registry.h"
#include "reports/mutation/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

using Words = std::vector<std::string>;
/// With their descriptions.
using Completions = std::map<std::string, std::string>;

/// Where on a command line the cursor is.
class Cursor {
public:
  explicit Cursor(const Words& before) {
    for (const std::string& word : before) {
      pass(word);
    }
  }

  /// None where the shell is to offer files.
  Completions candidates_for(const std::string& start) const {
    Completions all;
    if (valued_) {
      std::ranges::for_each(valued_->choices, [&](const std::string& one) { all[one]; });
    } else if (!is_past_dashes_) {
      all = start.starts_with('-') ? flags() : next_words();
    }
    std::erase_if(all, [&](const auto& one) { return !one.first.starts_with(start); });
    return all;
  }

private:
  void pass(const std::string& word) {
    is_past_dashes_ = is_past_dashes_ || word == "--";
    if (std::exchange(valued_, {}) || is_past_dashes_) {
      return;
    }
    const auto option = std::ranges::find_if(options_, [&](const Option& one) {
      return !one.value_name.empty() && std::ranges::count(split(one.names, ','), word) > 0;
    });
    if (word.starts_with('-') && option != options_.end()) {
      valued_ = *option;
    } else if (next_words().contains(word)) {
      enter(word);
    }
  }

  void enter(const std::string& word) {
    named_ += word + " ";
    for (const auto& command : commands_) {
      if (command->name + " " == named_) {
        std::ranges::copy(command->options(), std::back_inserter(options_));
      }
    }
  }

  Completions flags() const {
    Completions flags{{"--help", "Describe the command"}};
    if (named_.empty()) {
      flags["--version"] = "Print the version";
    }
    for (const Option& option : options_) {
      for (const std::string_view name : split(option.names, ',')) {
        flags.emplace(name, option.help);
      }
    }
    return flags;
  }

  Completions next_words() const {
    Completions words;
    for (const auto& command : commands_) {
      if (const std::string name = command->name; name.starts_with(named_)) {
        const std::size_t end = name.find(' ', named_.size());
        const std::string word = name.substr(0, end).substr(named_.size());
        words[word] = end == std::string::npos ? command->summary : summary_of_family(word);
      }
    }
    return words;
  }

  Commands commands_ = all_commands();
  CommonFlags common_;
  std::vector<Option> options_ = common_.options();
  std::string named_;            ///< The command's words so far, each with a space after it.
  std::optional<Option> valued_; ///< The option whose value comes next.
  bool is_past_dashes_ = false;
};

class CompleteCommand : public CliCommand {
public:
  CompleteCommand()
      : CliCommand("complete",
                   "List what the last word can become, for the shells' completion scripts",
                   "assay complete -- report --format s") {}
  Words* trailing_command() override { return &words_; }

  ExitCode execute(Invocation& invocation) override {
    const std::string last = words_.empty() ? "" : words_.back();
    words_.resize(words_.empty() ? 0 : words_.size() - 1);
    const Completions candidates = Cursor(words_).candidates_for(last);
    std::string text;
    for (const auto& [word, description] : candidates) {
      text += fmt::format("{}{}{}\n", word, description.empty() ? "" : ":", description);
    }
    invocation.deliver(text, {{"schema", json_schema_version}, {"candidates", candidates}});
    return ExitCode::done;
  }

private:
  Words words_;
};

} // namespace

const CommandMaker make_complete_command = make_command<CompleteCommand>;

} // namespace assay
