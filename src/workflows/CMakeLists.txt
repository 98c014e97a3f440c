assay_library(assay_workflows
  SOURCES builds.cpp catalog_editor.cpp catalog_mining.cpp change/base_outline.cpp
          change/base_tests.cpp change/change_scope.cpp change/changed_tests.cpp
          change/scoring_changes.cpp change/undone_hunks.cpp compare.cpp decider.cpp
          fix_reduction.cpp follow.cpp fuzz.cpp fuzz_programs.cpp proof_job.cpp proofs.cpp
          results.cpp run.cpp sampling.cpp sanitizers.cpp shard.cpp spot_checks.cpp stages.cpp
          stored_run.cpp trace_judge.cpp verify.cpp witness/find_witnesses.cpp
          witness/sanitized_build.cpp witness/search_inputs.cpp witness/test_check.cpp
          witness/witness.cpp
  USES assay_analysis assay_build assay_cluster assay_propagation assay_prover assay_scanner
       assay_suites assay_trace)
assay_embed(assay_workflows judge_prompt ${CMAKE_CURRENT_SOURCE_DIR}/judge_prompt.txt)
