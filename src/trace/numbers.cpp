#include "trace/numbers.h"

#include "support/regex.h"
#include "support/text.h"

#include <algorithm>

namespace assay::trace {
namespace {

std::string plain_spelling(std::string number) {
  std::erase(number, ',');
  if (contains(number, ".")) {
    number.erase(number.find_last_not_of('0') + 1);
    number.erase(number.find_last_not_of('.') + 1);
  }
  while (number.size() > 1 && number[0] == '0' && number[1] != '.') {
    number.erase(0, 1);
  }
  return number;
}

Numbers number_words_in(std::string_view text) {
  static const std::vector<std::string> words{"zero", "one",    "two",   "three", "four",
                                              "five", "six",    "seven", "eight", "nine",
                                              "ten",  "eleven", "twelve"};
  static const Regex word = search_for(fmt::format(R"(\b(?:{})\b)", join(words, "|")));
  Numbers numbers;
  for (const std::string& found : word.find_all(to_lower(text))) {
    numbers.insert(std::to_string(std::ranges::find(words, found) - words.begin()));
  }
  return numbers;
}

} // namespace

Numbers numbers_in(std::string_view text) {
  static const std::string month = R"(\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|)"
                                   R"(June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|)"
                                   R"(Nov(?:ember)?|Dec(?:ember)?)\b)";
  static const std::string day = R"(\d\d?(?:st|nd|rd|th)?\b)";
  static const Regex no_number =
      search_for(join({R"((?m)^[ #*]{0,12}\d{1,3}[.)] )", // The number of a list's item.
                       fmt::format(R"((?:\b{1} {0}|{0}\.?(?: {1})?)(?:,? \d{{4}}\b)?)", month, day),
                       R"(\b\d\d?(?::\d\d){0,2} ?[AaPp][Mm]\b)"},
                      "|"));
  static const Regex number = search_for(
      R"((?<![\w.#])(?<!\w-)(?<!\d[:/]))" // Neither end may go on into an id, a date or a time.
      R"(\d{1,30}+(?:,\d{3}(?!\d)){0,9}+(?:\.\d{1,30})?+)"
      R"((?!\w|[:/.-]\d))");
  Numbers numbers;
  for (const std::string& found :
       number.find_all(no_number.replace(text, [](const std::string&) { return " "; }))) {
    numbers.insert(plain_spelling(found));
  }
  return numbers;
}

Numbers numbers_said(const Trace& trace) {
  Numbers said;
  for (const Utterance& words : trace.talk) {
    if (words.speaker == Speaker::agent) {
      said.merge(numbers_in(words.text));
      said.merge(number_words_in(words.text));
    }
  }
  return said;
}

Numbers numbers_worked_out(const Trace& trace) {
  if (std::ranges::count(trace.talk, Speaker::instructions, &Utterance::speaker) == 0) {
    return {};
  }
  Numbers known;
  Numbers worked_out;
  for (const Utterance& words : trace.talk) {
    for (const std::string& number : numbers_in(words.text)) {
      if (known.insert(number).second && words.speaker == Speaker::agent) {
        worked_out.insert(number);
      }
    }
  }
  return worked_out;
}

} // namespace assay::trace
