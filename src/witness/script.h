// The input of a search: a few calls in a row. For a free function of plain data, just one.
#pragma once

#include "witness/api.h"

namespace assay::witness {

struct Step {
  std::uint32_t callable = 0; ///< A position in `Api::callables`.
  /// An argument that is an object is the label of the step that gave it, or 0 for null.
  std::uint32_t label = 0;
  std::vector<Datum> arguments;
};

using Script = std::vector<Step>;

/// Each step is a list of its callable, its label and its arguments.
Datum datum_of(const Script& script);

/// With labels from 1 up, so that equal scripts look equal.
Script relabelled(Script script, const Api& api);

/// For a ledger, which outlives the positions of the callables.
std::string saved(const Script& script, const Api& api);
/// Nothing if the project has changed so that the script no longer fits it.
std::optional<Script> restored(std::string_view bytes, const Api& api);

/// Without the step at that position, and without those that need its object.
Script without_step(const Script& script, std::size_t position, const Api& api);

bool is_used_later(const Script& script, std::size_t position, const Api& api);

/// One value of an argument, or a part of one.
struct Node {
  const ValueType* type = nullptr;
  Datum* datum = nullptr;
};
/// The whole before its parts. Objects are not among them.
std::vector<Node> nodes_of(Script& script, const Api& api);

/// See `Shrinker::smaller`.
std::optional<std::vector<Script>> smaller(const Script& script, std::size_t pass, const Api& api);

} // namespace assay::witness
