assay_test(project_tests
  SOURCES build_record_test.cpp build_runner_test.cpp build_system_test.cpp campaigns_test.cpp
          discovery_test.cpp file_roles_test.cpp git_test.cpp
          patch_test.cpp project_test.cpp test_listing_test.cpp
          work_copy_test.cpp
  USES assay_suites)
