assay_test(engine_tests
  SOURCES confirmation_test.cpp dispatch_test.cpp failure_signs_test.cpp fast_engine_test.cpp
          joint_runs_test.cpp matrix_test.cpp rebuild_engine_test.cpp switching_test.cpp
  USES assay_engine)
add_dependencies(engine_tests assay_helper)
