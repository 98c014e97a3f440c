#include "project/toolbox.h"

#include "support/bundle.h"
#include "support/hash.h"

#include <array>

namespace assay {

namespace embedded {
std::string_view helper();
std::string_view intercept();
std::string_view prelude_h();
std::string_view protocol_h();
std::string_view kernel_h();
std::string_view memory_map_h();
std::string_view server_h();
std::string_view stops_h();
std::string_view cycles_h();
std::string_view points_c();
std::string_view fork_server_c();
std::string_view notes_c();
std::string_view notes_h();
std::string_view bare_metal_c();
std::string_view cases_choice_h();
std::string_view cases_check_c();
std::string_view cases_cmocka_c();
std::string_view cases_unity_c();
std::string_view python_assay_cases_py();
std::string_view python_assay_pytest_py();
std::string_view python_assay_unittest_py();
} // namespace embedded

Toolbox::Toolbox(fs::path folder) : folder_(std::move(folder)) {
  const std::array runtime{
      std::pair("prelude.h", embedded::prelude_h()),
      std::pair("protocol.h", embedded::protocol_h()),
      std::pair("kernel.h", embedded::kernel_h()),
      std::pair("memory_map.h", embedded::memory_map_h()),
      std::pair("server.h", embedded::server_h()),
      std::pair("stops.h", embedded::stops_h()),
      std::pair("cycles.h", embedded::cycles_h()),
      std::pair("points.c", embedded::points_c()),
      std::pair("fork_server.c", embedded::fork_server_c()),
      std::pair("notes.c", embedded::notes_c()),
      std::pair("notes.h", embedded::notes_h()),
      std::pair("bare_metal.c", embedded::bare_metal_c()),
      std::pair("cases/choice.h", embedded::cases_choice_h()),
      std::pair("cases/check.c", embedded::cases_check_c()),
      std::pair("cases/cmocka.c", embedded::cases_cmocka_c()),
      std::pair("cases/unity.c", embedded::cases_unity_c()),
      std::pair("python/assay_cases.py", embedded::python_assay_cases_py()),
      std::pair("python/assay_pytest.py", embedded::python_assay_pytest_py()),
      std::pair("python/assay_unittest.py", embedded::python_assay_unittest_py())};
  for (const auto& [name, content] : runtime) {
    runtime_version_ = hash_of(runtime_version_ + std::string(content));
  }
  if (try_read_file(folder_ / "version") != runtime_version_) {
    remove_tree(folder_); // With the objects that were compiled from the earlier runtime.
  }
  for (const auto& [name, content] : runtime) {
    update_file(folder_ / name, content);
  }
  update_file(folder_ / preload_name(), embedded::intercept());
  if (const auto bundle = bundle_folder()) {
    // This helper has its libraries beside it. Copies, since a sandbox may hide the archive.
    update_file(helper(), read_file(*bundle / "helper"));
    for (const auto& library : fs::directory_iterator(*bundle / "helper-lib")) {
      update_file(folder_ / "helper-lib" / library.path().filename(), read_file(library));
    }
  } else {
    update_file(helper(), embedded::helper());
  }
  fs::permissions(helper(), fs::perms::owner_exec, fs::perm_options::add);
  update_file(folder_ / "version", runtime_version_);
}

} // namespace assay
