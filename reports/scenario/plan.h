// A scenario before it runs: its slots, its counts and its cases.
#pragma once

#include "reports/table.h"
#include "scenario/plan.h"

namespace assay {

std::string render_model(const scenario::Plan& plan, const Style& style);
OrderedJson json_of_model(const scenario::Plan& plan);

std::string render_plan(const scenario::Plan& plan, const std::optional<scenario::Gap>& gap,
                        const Style& style);
OrderedJson json_of_plan(const scenario::Plan& plan, const std::optional<scenario::Gap>& gap);

std::vector<std::string> candidate_formats();
std::string render_candidates(const scenario::Plan& plan, const std::vector<scenario::Case>& cases,
                              std::string_view format, const Style& style);
OrderedJson json_of_candidates(const scenario::Plan& plan,
                               const std::vector<scenario::Case>& cases);

} // namespace assay
