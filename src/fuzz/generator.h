// Makes text and bytes, and makes them smaller.
#pragma once

#include "model/fuzz_settings.h"
#include "support/files.h"
#include "support/random.h"

namespace assay {

/// Ledgers record it. It must rise whenever a seed comes to give other inputs.
constexpr int generator_version = 1;

/// Characters, or bytes; lengths count these.
using Symbols = std::vector<std::string>;

struct Language {
  Symbols alphabet;
  bool is_bytes = false;
  std::size_t min_length = 0;
  std::size_t max_length = 0;
  std::vector<std::string> words;
  std::vector<std::string> samples;

  Symbols split(std::string_view text) const;
  std::string random_text(Random& random) const;
  /// With a few small changes, and within the lengths.
  std::string varied(std::string_view text, Random& random) const;
  /// See `Shrinker::smaller`.
  std::optional<std::vector<std::string>> smaller(const std::string& text, std::size_t pass) const;
};

Symbols printable_ascii();

/// Reads the dictionary and the corpus from `folder`. Throws for settings that make no sense.
Language language_of(const FuzzSettings& settings, const fs::path& folder);

/// The inputs of a campaign: the listed cases, the shortest and the longest, the corpus, and then
/// random ones.
class Generator {
public:
  Generator(Language language, const FuzzSettings& settings);

  const Language& language() const { return language_; }
  /// More than `runs`, if that many must always run.
  std::size_t count() const { return count_; }
  std::string input(std::size_t index) const;

private:
  Language language_;
  std::uint64_t seed_;
  std::vector<std::string> fixed_;
  std::size_t count_;
};

} // namespace assay
