// CMocka, with src/runtime/cases/cmocka.c.
#include "frameworks/case_log.h"
#include "support/text.h"

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  return contains(binary, "_cmocka_run_group_tests");
}

CaseReport read_report(std::string_view output, std::string_view /*log*/) {
  return frameworks::bracketed.read(output, {}).value_or(CaseReport());
}

std::optional<std::vector<ListedCase>> read_list(const Arguments& /*kept*/, std::string_view output,
                                                 std::string_view log) {
  return list_of_rehearsal(read_report(output, log), log);
}

} // namespace

const Framework frameworks::cmocka{.name = "CMocka",
                                   .is_in = is_in,
                                   .sort_arguments = keep_all_arguments,
                                   .read_list = read_list,
                                   .read_report = read_report,
                                   .is_asked_by_file = true,
                                   .variable = {"CMOCKA_MESSAGE_OUTPUT", "STDOUT"}};

} // namespace assay
