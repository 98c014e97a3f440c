#include "fuzz/generator.h"

#include "fuzz/dictionary.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace assay {
namespace {

constexpr std::size_t longest_input = 1 << 20;
/// Linux takes no longer argument.
constexpr std::size_t longest_argument = 30'000;
/// Each candidate of a pass is a copy of the input, so a long input gets only about this many.
constexpr std::size_t most_cuts = 256;

Symbols::iterator at(Symbols& symbols, std::size_t position) {
  return symbols.begin() + static_cast<std::ptrdiff_t>(position);
}

void insert(Symbols& symbols, std::size_t position, const Symbols& more) {
  symbols.insert(at(symbols, position), more.begin(), more.end());
}

std::string fitted(Symbols symbols, const Language& language, Random& random) {
  symbols.resize(std::min(symbols.size(), language.max_length));
  while (symbols.size() < language.min_length) {
    symbols.push_back(random.choose(language.alphabet));
  }
  return join(symbols, "");
}

/// Faults often need many of a few symbols, which an even choice among all would never give.
Symbols some_of_alphabet(const Symbols& alphabet, Random& random) {
  Symbols few(random.between(1, 4));
  std::ranges::generate(few, [&] { return random.choose(alphabet); });
  return few;
}

void vary_once(Symbols& symbols, const Language& language, Random& random) {
  const std::size_t first = random.between(0, symbols.size());
  const std::size_t count = random.between(0, std::min<std::size_t>(symbols.size() - first, 8));
  const std::size_t way = random.below(6);
  if (way == 0) {
    symbols.erase(at(symbols, first), at(symbols, first + count));
  } else if (way == 1) {
    insert(symbols, first, Symbols(at(symbols, first), at(symbols, first + count)));
  } else if (way == 2 && first < symbols.size()) {
    symbols[first] = random.choose(language.alphabet);
  } else if (way == 3 && !language.samples.empty()) {
    insert(symbols, first, language.split(random.choose(language.samples)));
  } else if (way >= 4 && !language.words.empty()) {
    insert(symbols, first, language.split(random.choose(language.words)));
  } else {
    insert(symbols, first, {random.choose(language.alphabet)});
  }
}

/// The text without `count` symbols, from every `stride`-th position.
std::vector<std::string> cuts_of(const Symbols& symbols, std::size_t count, std::size_t stride) {
  std::vector<std::size_t> offsets{0};
  for (const std::string& symbol : symbols) {
    offsets.push_back(offsets.back() + symbol.size());
  }
  const std::string text = join(symbols, "");
  std::vector<std::string> cuts;
  for (std::size_t first = 0; first + count <= symbols.size(); first += stride) {
    cuts.push_back(text.substr(0, offsets[first]) + text.substr(offsets[first + count]));
  }
  return cuts;
}

Symbols alphabet_of(const FuzzSettings& settings) {
  if (settings.bytes && !settings.alphabet.empty()) {
    throw bad_input("give an alphabet or bytes, not both.");
  }
  if (valid_utf8(settings.alphabet) != settings.alphabet) {
    throw bad_input("the alphabet is not UTF-8. For raw bytes, use --bytes.");
  }
  Symbols alphabet;
  for (int byte = settings.input == "argument" ? 1 : 0; settings.bytes && byte < 256; ++byte) {
    alphabet.emplace_back(1, static_cast<char>(byte));
  }
  for (const std::string& symbol : Language().split(settings.alphabet)) {
    if (std::ranges::count(alphabet, symbol) == 0) {
      alphabet.push_back(symbol);
    }
  }
  return alphabet.empty() ? printable_ascii() : alphabet;
}

std::vector<std::string> read_corpus(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw bad_input("the corpus {} is not a folder.", folder.string());
  }
  std::vector<std::string> samples;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.file_size() > longest_input) {
      throw bad_input("{} is over 1 MiB, which is the limit for an input.", entry.path().string());
    }
    if (entry.is_regular_file() && !entry.path().filename().native().starts_with('.')) {
      samples.push_back(read_file(entry.path()));
    }
  }
  std::ranges::sort(samples); // The order of a folder differs from machine to machine.
  return samples;
}

} // namespace

Symbols printable_ascii() {
  // The plainest first, since shrinking moves towards the front.
  return Language().split("abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ "
                          "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~");
}

Symbols Language::split(std::string_view text) const {
  Symbols symbols;
  for (const char byte : text) {
    const bool continues = !is_bytes && !symbols.empty() &&
                           (static_cast<unsigned char>(byte) & 0xC0) == 0x80 &&
                           static_cast<unsigned char>(symbols.back()[0]) >= 0xC0;
    (continues ? symbols.back() : symbols.emplace_back()) += byte;
  }
  return symbols;
}

std::string Language::random_text(Random& random) const {
  if (!samples.empty() && !random.one_in(4)) {
    const std::string& sample = random.choose(samples);
    return varied(sample, random);
  }
  constexpr std::size_t short_length = 8;
  const std::size_t longest =
      random.one_in(3) ? std::min(max_length, min_length + short_length) : max_length;
  const std::size_t length = random.between(min_length, longest);
  const Symbols few = random.one_in(4) ? some_of_alphabet(alphabet, random) : Symbols();
  Symbols symbols;
  while (symbols.size() < length) {
    if (!words.empty() && !random.one_in(3)) {
      insert(symbols, symbols.size(), split(random.choose(words)));
    } else {
      symbols.push_back(random.choose(few.empty() ? alphabet : few));
    }
  }
  return fitted(std::move(symbols), *this, random);
}

std::string Language::varied(std::string_view text, Random& random) const {
  Symbols symbols = split(text);
  for (std::size_t changes = random.between(1, 4); changes > 0; --changes) {
    vary_once(symbols, *this, random);
  }
  return fitted(std::move(symbols), *this, random);
}

/// Runs of half the length, a quarter and so on go first; then short runs anywhere; and then each
/// symbol is made an earlier one of the alphabet.
std::optional<std::vector<std::string>> Language::smaller(const std::string& text,
                                                          std::size_t pass) const {
  constexpr std::size_t plainest = 2;
  const Symbols symbols = split(text);
  const std::size_t spare = symbols.size() - std::min(symbols.size(), min_length);
  const auto halvings = static_cast<std::size_t>(std::bit_width(spare));
  if (pass < halvings && (std::size_t{1} << pass) <= most_cuts) {
    const std::size_t count = spare >> pass;
    return cuts_of(symbols, count, std::max(count, symbols.size() / most_cuts));
  }
  if (symbols.size() > most_cuts || pass > halvings + 2) {
    return std::nullopt;
  }
  std::vector<std::string> texts;
  if (const std::size_t count = 2 + pass - halvings; count < 4) {
    return count <= spare ? cuts_of(symbols, count, 1) : texts;
  }
  for (std::size_t position = 0; position < symbols.size(); ++position) {
    Symbols plainer = symbols;
    for (std::size_t i = 0;
         i < std::min(plainest, alphabet.size()) && alphabet[i] != symbols[position]; ++i) {
      plainer[position] = alphabet[i];
      texts.push_back(join(plainer, ""));
    }
  }
  return texts;
}

Language language_of(const FuzzSettings& settings, const fs::path& folder) {
  const std::size_t limit = settings.input == "argument" ? longest_argument : longest_input;
  if (settings.min_length > settings.max_length || settings.max_length > limit) {
    throw bad_input(
        "the lengths {} to {} are no range within 0 to {}. Correct --min-length or --max-length.",
        settings.min_length, settings.max_length, with_commas(limit));
  }
  Language language{alphabet_of(settings), settings.bytes, settings.min_length,
                    settings.max_length};
  if (!settings.dictionary.empty()) {
    language.words = read_dictionary(folder / settings.dictionary);
  }
  if (!settings.corpus.empty()) {
    language.samples = read_corpus(folder / settings.corpus);
  }
  const auto holds_zero = [](const std::string& text) {
    return text.find('\0') != std::string::npos;
  };
  for (const auto* texts : {&std::as_const(language.words), &std::as_const(language.samples),
                            &std::as_const(language.alphabet), &settings.cases}) {
    if (settings.input == "argument" && std::ranges::any_of(*texts, holds_zero)) {
      throw bad_input(
          "an input holds a zero byte, which no argument can. Pass it on stdin or in a file.");
    }
  }
  return language;
}

Generator::Generator(Language language, const FuzzSettings& settings)
    : language_(std::move(language)), seed_(settings.seed), fixed_(settings.cases) {
  const Symbols& alphabet = language_.alphabet;
  Random random(seed_, UINT64_MAX);
  Symbols mixed(language_.max_length);
  std::ranges::generate(mixed, [&] { return random.choose(alphabet); });
  for (const Symbols& extreme : {Symbols(language_.min_length, alphabet.front()), mixed}) {
    fixed_.push_back(join(extreme, ""));
  }
  fixed_.insert(fixed_.end(), language_.samples.begin(), language_.samples.end());
  count_ = std::max<std::size_t>(settings.runs, fixed_.size());
}

std::string Generator::input(std::size_t index) const {
  if (index < fixed_.size()) {
    return fixed_[index];
  }
  Random random(seed_, index - fixed_.size());
  return language_.random_text(random);
}

} // namespace assay
