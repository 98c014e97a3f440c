assay_library(assay_runner
  SOURCES baseline.cpp blame.cpp campaign.cpp catalog_work.cpp change_scope.cpp changed_tests.cpp
          code_versions.cpp comparison.cpp declared_tests.cpp fast_engine.cpp footings.cpp
          fuzz_programs.cpp goalposts.cpp head_start.cpp last_run.cpp matrix.cpp mutant_build.cpp
          outcome.cpp planning.cpp point_table.cpp probe.cpp proofs.cpp rebuild_engine.cpp
          results.cpp sampling.cpp scoring.cpp session.cpp shared_build.cpp side_build.cpp
          state_file.cpp switching.cpp test_set.cpp trace_oracle.cpp trial.cpp verify.cpp
          witness_bench.cpp witness_inputs.cpp witness_tests.cpp witnesses.cpp worker.cpp workspace.cpp
  USES assay_analysis assay_defects assay_frameworks assay_judgments assay_project assay_prover
       assay_rewrite assay_scanner assay_scenario assay_store assay_trace)
