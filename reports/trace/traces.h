// Trace models, and the runs that were checked against them.
#pragma once

#include "support/console.h"
#include "support/json.h"
#include "trace/strength.h"

namespace assay {

std::string render_trace_model(const trace::Model& model, const Style& style);
OrderedJson json_of_trace_model(const trace::Model& model);

std::string render_checks(const trace::Model& model, const std::vector<trace::Check>& checks,
                          const Style& style);
OrderedJson json_of_checks(const trace::Model& model, const std::vector<trace::Check>& checks);
/// What is to be said of one run, each with its label.
std::vector<std::pair<std::string, std::string>> remarks_on(const trace::Check& check,
                                                            const trace::Model& model);

std::string render_trace_strength(const std::vector<trace::Change>& changes, const Style& style);
OrderedJson json_of_trace_strength(const std::vector<trace::Change>& changes);

// The graph once for each run, or by itself if there is none.
std::string render_trace_dot(const trace::Model& model, const std::vector<trace::Check>& checks);
std::string render_trace_html(const trace::Model& model, const std::vector<trace::Check>& checks);

} // namespace assay
