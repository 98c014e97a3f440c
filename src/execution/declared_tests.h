// Matches the tests that a program lists with the source that declares them.
#pragma once

#include "execution/test_set.h"
#include "model/parse_result.h"

namespace assay {

/// Whether the unit or the file is compiled into the command's program, as far as names can tell.
bool goes_into(const Unit& unit, const TestCommand& command);
bool is_built_into(const std::string& file, const TestCommand& command, const ParseResult& parsed);

/// Those of `declared` that the set runs or leaves out, each with the tests that it runs as.
std::vector<InspectedTest> declarations_of(const TestSet& set,
                                           const std::vector<InspectedTest>& declared,
                                           const ParseResult& parsed);

} // namespace assay
