#pragma once

#include <map>
#include <string>

namespace assay {

using Environment = std::map<std::string, std::string>;

Environment current_environment();
/// Empty if it is not set.
std::string value_in(const Environment& environment, const std::string& name);
/// Puts `value` at the head of a list such as `PATH`.
void prepend_to(Environment& environment, const std::string& name, const std::string& value);

} // namespace assay
