assay_library(assay_cluster
  SOURCES balance.cpp cluster.cpp job_files.cpp merging.cpp node.cpp shard_file.cpp sharding.cpp
          shipped_tests.cpp slowness.cpp slurm.cpp switch_job.cpp
  USES assay_engine assay_judgments
  HIDES assay_analysis assay_suites)
assay_embed(assay_cluster batch_script ${CMAKE_CURRENT_SOURCE_DIR}/batch.sh)
