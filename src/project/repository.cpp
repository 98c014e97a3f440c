#include "project/repository.h"

#include "project/git.h"
#include "support/hash.h"
#include "support/regex.h"
#include "support/text.h"

namespace assay {

bool needs_repository(std::string_view text) {
  static const Regex sign =
      search_for(R"(--show-(toplevel|cdup|prefix)|ls-files|submodule status|[/\s"']\.git\b(?!-))");
  return sign.matches(text);
}

std::optional<fs::path> top_of_repository(const fs::path& folder) {
  return ask_git_if_any(folder, {"rev-parse", "--show-toplevel"});
}

std::string version_of_repository(const fs::path& top) {
  return hash_of(ask_git_if_any(top, {"show-ref", "--head", "--heads", "--tags"}).value_or("") +
                 ask_git_if_any(top, {"symbolic-ref", "HEAD"}).value_or("") +
                 ask_git_if_any(top, {"ls-files"}).value_or(""));
}

void mirror_repository(const fs::path& top, const fs::path& target) {
  const Git git(top);
  // Without a template, since that may bring hooks.
  git.ask({"clone", "--quiet", "--bare", "--shared", "--template=", top, target});
  const auto configure = [&](const std::string& key, const std::string& value) {
    git.ask({"config", "--file", target / "config", key, value});
  };
  configure("core.bare", "false");
  // Relative addresses of submodules start from this one.
  configure("remote.origin.url",
            ask_git_if_any(top, {"config", "remote.origin.url"}).value_or("none"));
  const std::string submodules =
      ask_git_if_any(top, {"config", "--local", "--get-regexp", R"(^submodule\..*\.(url|active)$)"})
          .value_or("");
  for (const std::string_view line : split_lines(submodules)) {
    const std::size_t space = line.find(' ', std::min(line.find(".url "), line.find(".active ")));
    configure(std::string(line.substr(0, space)), std::string(line.substr(space + 1)));
  }
  const fs::path index =
      top / ask_git_if_any(top, {"rev-parse", "--git-path", "index"}).value_or("");
  if (fs::is_regular_file(index)) {
    fs::copy_file(index, target / "index");
  }
}

} // namespace assay
