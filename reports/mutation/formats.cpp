#include "reports/mutation/formats.h"

#include <array>

namespace assay {

std::span<const Format> all_formats() {
  static constexpr std::array all{
      Format{"terminal", render_terminal},
      Format{"json", render_json},
      Format{"html", render_html},
      Format{"markdown", render_markdown},
      Format{"sarif", render_sarif},
      Format{"stryker", render_stryker},
      Format{"lcov", render_lcov},
      Format{"junit", render_junit},
      Format{"compiler", render_compiler_lines},
      Format{"github", render_github},
      Format{"code-quality", render_code_quality},
      Format{"sonar-issues", render_sonar_issues},
      Format{"sonar-coverage", render_sonar_coverage},
      Format{"agent", render_agent},
  };
  return all;
}

} // namespace assay
