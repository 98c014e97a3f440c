// The places at which a program notes values, and what those values are.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

struct NotedValue {
  enum class Kind {
    signed_number,
    unsigned_number,
    number, ///< It may be either.
    real,
    truth,
    pointer, ///< Only whether it is null counts.
    text,
    count, ///< Two pointers, with elements of `stride` bytes between them.
  };
  std::string name; ///< As an expression, in which a result is named `result`.
  Kind kind = Kind::unsigned_number;
  std::vector<std::int32_t> offsets; ///< Between each two of them, a pointer is followed.
  std::int32_t size = 0;
  std::uint64_t stride = 1;
};

struct NotePlace {
  enum class Kind { effect, leaving, held }; ///< See `Trail`.
  Kind kind = Kind::effect;
  std::string file;
  std::uint32_t line = 0;
  std::string subject; ///< For an effect, what it is. Otherwise the function that has returned.
  std::vector<NotedValue> values;
};

using NotePlaces = std::map<std::uint32_t, NotePlace>; ///< By their numbers in the notes.

} // namespace assay
