#include "rewrite/branch_check.h"

#include <algorithm>
#include <clang/Basic/SourceManager.h>

namespace assay {
namespace {

class SkipWatcher : public clang::PPCallbacks {
public:
  SkipWatcher(const clang::SourceManager& sources, const Unit& unit, const PlanInput& input,
              SkippedLines& skipped)
      : sources_(sources), unit_(unit), input_(input), skipped_(skipped) {}

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/,
                   clang::FileID /*previous*/) override {
    const clang::FileID file = sources_.getFileID(location);
    const auto on_disk = reason == EnterFile ? sources_.getFileEntryRefForID(file) : std::nullopt;
    if (!on_disk || on_disk->getName().starts_with("/usr/")) {
      return;
    }
    std::error_code ignored;
    const std::string name = input_.name_of(
        fs::canonical(fs::path(unit_.directory) / on_disk->getName().str(), ignored));
    if (input_.selected.contains(name)) {
      watched_[file] = &skipped_[name];
    }
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation end) override {
    if (const auto file = watched_.find(sources_.getFileID(range.getBegin()));
        file != watched_.end()) {
      file->second->push_back(
          {sources_.getSpellingLineNumber(range.getBegin()), sources_.getSpellingLineNumber(end)});
    }
  }

private:
  const clang::SourceManager& sources_;
  const Unit& unit_;
  const PlanInput& input_;
  SkippedLines& skipped_;
  std::map<clang::FileID, std::vector<Span>*> watched_;
};

bool is_skipped(const Branch& branch, const std::vector<Span>& skips) {
  return std::ranges::any_of(skips, [&](Span lines) { return lines.contains(branch.lines); });
}

bool differs(const Chain& chain, std::size_t taken, const std::vector<Span>& skips) {
  for (std::size_t position = 0; position < chain.size(); ++position) {
    if (chain[position].has_code && is_skipped(chain[position], skips) == (position == taken)) {
      return true;
    }
  }
  return false;
}

void note(const Chain& chain, std::size_t taken, const std::vector<Span>& skips,
          Misreading& misreading) {
  force_branch(chain, taken, misreading.forced_text);
  for (std::size_t position = 0; position < chain.size(); ++position) {
    const Branch& branch = chain[position];
    if (branch.has_code && position == taken && is_skipped(branch, skips)) {
      misreading.lost_lines.push_back(branch.lines);
    } else if (position != taken && !is_skipped(branch, skips)) {
      misreading.not_compiled.push_back(branch.text);
    }
  }
}

} // namespace

void watch_skips(clang::Preprocessor& preprocessor, const Unit& unit, const PlanInput& input,
                 SkippedLines& skipped) {
  preprocessor.addPPCallbacks(
      std::make_unique<SkipWatcher>(preprocessor.getSourceManager(), unit, input, skipped));
}

const std::set<std::uint32_t>* BranchCheck::active_lines_of(const std::string& name) {
  if (!active_) {
    active_ = active_lines(input_.preprocess ? input_.preprocess(unit_).value_or("") : "",
                           unit_.directory);
  }
  const auto lines = active_->find((input_.root / name).lexically_normal());
  return lines != active_->end() ? &lines->second : nullptr;
}

Misreadings BranchCheck::compare(const SkippedLines& skipped) {
  Misreadings misreadings;
  for (const auto& [name, skips] : skipped) {
    const std::string& text = input_.texts.at(name);
    for (const Chain& chain : doubtful_chains(text)) {
      const std::set<std::uint32_t>* active = active_lines_of(name);
      const std::optional<std::size_t> taken =
          active != nullptr ? taken_branch(chain, *active) : std::nullopt;
      if (taken && differs(chain, *taken, skips)) {
        note(chain, *taken, skips, misreadings.try_emplace(name, Misreading{text}).first->second);
      }
    }
  }
  return misreadings;
}

} // namespace assay
