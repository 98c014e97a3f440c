#include "propagation/note_comparison.h"

#include "runtime/notes.h"
#include "support/regex.h"
#include "support/secrets.h"
#include "support/text.h"

#include <fmt/format.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace assay {
namespace {

struct Note {
  const NotePlace* place = nullptr;
  std::string_view values;
};

template <typename Number>
Number number_at(std::string_view bytes, std::size_t offset = 0) {
  Number number{};
  std::memcpy(&number, bytes.data() + offset, std::min(sizeof number, bytes.size() - offset));
  return number;
}

/// A mutant may have written over the file, so nothing in it is taken on trust.
std::vector<Note> notes_of(const NotedRun& run, const NotePlaces& places, NotePlace::Kind kind) {
  constexpr std::size_t head = 2 * sizeof(std::uint32_t);
  std::vector<Note> notes;
  std::string_view rest =
      std::string_view(run.notes).substr(std::min(run.notes.size(), sizeof(std::uint64_t)));
  while (rest.size() >= head) {
    const auto size = number_at<std::uint32_t>(rest);
    const auto place = places.find(number_at<std::uint32_t>(rest, sizeof size));
    if (size < head || size > rest.size() || place == places.end()) {
      break;
    }
    if (place->second.kind == kind) {
      notes.push_back({&place->second, rest.substr(head, size - head)});
    }
    rest.remove_prefix(size);
  }
  return notes;
}

bool is_cut_short(const NotedRun& run) {
  return number_at<std::uint64_t>(run.notes) + sizeof(std::uint64_t) > ASSAY_NOTES_SIZE;
}

std::string in_quotes(std::string_view text) {
  return fmt::format("\"{}\"", replace_all(printable(valid_utf8(hide_secrets(text))), "\n", "\\n"));
}

/// Empty for what looks like memory that nobody has filled.
std::string text_in_words(std::string_view bytes) {
  const std::string_view text = bytes.substr(0, bytes.find('\0'));
  const bool is_whole = text.size() < ASSAY_LONGEST_VALUE;
  const auto is_stray = [](unsigned char byte) {
    return byte < '\t' || (byte > '\r' && byte < ' ');
  };
  if (std::ranges::any_of(text, is_stray) || (is_whole && valid_utf8(text) != text)) {
    return "";
  }
  return in_quotes(text) + (is_whole ? "" : "...");
}

std::string in_words(const NotedValue& value, std::string_view bytes) {
  const auto bits = number_at<std::uint64_t>(bytes);
  const std::int64_t with_sign =
      llvm::SignExtend64(bits, std::clamp<unsigned>(8 * bytes.size(), 8, 64));
  constexpr std::int64_t lowest_error_code = -4096;
  switch (value.kind) {
  case NotedValue::Kind::signed_number:
    return std::to_string(with_sign);
  case NotedValue::Kind::number:
    return with_sign < lowest_error_code ? fmt::format("{} ({} if unsigned)", with_sign, bits)
                                         : std::to_string(with_sign);
  case NotedValue::Kind::real:
    return bytes.size() == sizeof(float) ? fmt::to_string(number_at<float>(bytes))
                                         : fmt::to_string(number_at<double>(bytes));
  case NotedValue::Kind::truth:
    return bits != 0 ? "true" : "false";
  case NotedValue::Kind::pointer:
    return bits != 0 ? "not null" : "null";
  case NotedValue::Kind::text:
    return text_in_words(bytes);
  case NotedValue::Kind::count:
    return std::to_string(
        (number_at<std::uintptr_t>(bytes, bytes.size() / 2) - number_at<std::uintptr_t>(bytes)) /
        value.stride);
  default:
    return std::to_string(bits);
  }
}

/// One for each value of its place. What lies behind a null pointer is empty, but for a text.
std::vector<std::string> words_for(const Note& note) {
  std::vector<std::string> words;
  std::string_view rest = note.values;
  for (const NotedValue& value : note.place->values) {
    const std::size_t size =
        rest.empty() ? std::size_t{ASSAY_UNREADABLE} : static_cast<unsigned char>(rest[0]);
    rest.remove_prefix(rest.empty() ? 0 : 1);
    if (size == ASSAY_UNREADABLE || size > rest.size()) {
      words.emplace_back(value.kind == NotedValue::Kind::text ? "null" : "");
    } else {
      words.push_back(in_words(value, rest.substr(0, size)));
      rest.remove_prefix(size);
    }
  }
  return words;
}

std::string name_in_sentence(const NotedValue& value, const NotePlace& place) {
  if (value.name == "result") {
    return place.subject.empty() ? "the result of a call" : "the result of `" + place.subject + "`";
  }
  return "`" + value.name + "`";
}

std::optional<Difference> first_value_to_differ(const Note& original, const Note& again,
                                                const Note& mutated) {
  const std::vector<std::string> before = words_for(original);
  const std::vector<std::string> repeated = words_for(again);
  const std::vector<std::string> after = words_for(mutated);
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (before[index] != after[index] && before[index] == repeated[index] &&
        !before[index].empty() && !after[index].empty()) {
      const NotePlace& place = *original.place;
      return Difference{name_in_sentence(place.values[index], place), place.file, place.line,
                        before[index], after[index]};
    }
  }
  return std::nullopt;
}

using Runs = std::array<std::vector<Note>, 3>; ///< The original, the same again, and the mutant.

std::size_t common_length(const Runs& runs) {
  return std::min({runs[0].size(), runs[1].size(), runs[2].size()});
}

/// Only for as long as the runs pass the same places.
std::optional<Difference> first_difference(const Runs& runs) {
  const auto& [original, again, mutated] = runs;
  for (std::size_t index = 0; index < common_length(runs); ++index) {
    if (original[index].place != mutated[index].place ||
        original[index].place != again[index].place) {
      break;
    }
    if (original[index].values != mutated[index].values) {
      if (auto found = first_value_to_differ(original[index], again[index], mutated[index])) {
        return found;
      }
    }
  }
  return std::nullopt;
}

/// A mutant's copy of a call has a place of its own, so effects go by what they are.
std::optional<Difference> first_other_effect(const Runs& runs, bool is_whole) {
  const auto& [original, again, mutated] = runs;
  const auto are_same = [](const Note& one, const Note& other) {
    return one.place->subject == other.place->subject && one.values == other.values;
  };
  std::size_t index = 0;
  while (index < common_length(runs) &&
         (are_same(original[index], mutated[index]) || !are_same(original[index], again[index]))) {
    ++index;
  }
  if (index == common_length(runs) && (!is_whole || original.size() == mutated.size())) {
    return std::nullopt;
  }
  const std::vector<Note>& longer = mutated.size() > original.size() ? mutated : original;
  const NotePlace& place = *longer[index].place;
  return Difference{place.subject, place.file, place.line};
}

std::optional<Difference> first_other_line(const NotedRun& original, const NotedRun& again,
                                           const NotedRun& mutated) {
  constexpr std::size_t longest = 80;
  const Regex has_time = search_for(R"(\d ?([mun]?s|secs?|seconds?)\b|\d:\d\d)");
  std::array lines{split_lines(original.output), split_lines(again.output),
                   split_lines(mutated.output)};
  const std::size_t count = std::max(lines[0].size(), lines[2].size());
  std::ranges::for_each(lines, [&](auto& some) { some.resize(count); });
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view before = lines[0][index];
    const std::string_view after = lines[2][index];
    if (before != after && before == lines[1][index] && !has_time.matches(before)) {
      return Difference{"the output", "", static_cast<std::uint32_t>(index + 1),
                        in_quotes(in_brief(hide_secrets(before), longest)),
                        in_quotes(in_brief(hide_secrets(after), longest))};
    }
  }
  return std::nullopt;
}

} // namespace

bool has_watched_function(const NotedRun& original, const NotedRun& mutated,
                          const NotePlaces& places) {
  return std::ranges::any_of(std::array{&original, &mutated}, [&](const NotedRun* run) {
    return !notes_of(*run, places, NotePlace::Kind::effect).empty() ||
           !notes_of(*run, places, NotePlace::Kind::leaving).empty();
  });
}

Trail compare_runs(const NotedRun& original, const NotedRun& again, const NotedRun& mutated,
                   const NotePlaces& places) {
  const auto runs = [&](NotePlace::Kind kind) {
    return Runs{notes_of(original, places, kind), notes_of(again, places, kind),
                notes_of(mutated, places, kind)};
  };
  const bool is_whole = !is_cut_short(original) && !is_cut_short(mutated);
  return {.effect = first_other_effect(runs(NotePlace::Kind::effect), is_whole),
          .leaving = first_difference(runs(NotePlace::Kind::leaving)),
          .output = first_other_line(original, again, mutated),
          .held = first_difference(runs(NotePlace::Kind::held)),
          .is_cut_short = !is_whole};
}

} // namespace assay
