assay_library(assay_cluster
  SOURCES balance.cpp job_files.cpp merging.cpp node.cpp shard_file.cpp sharding.cpp slurm.cpp
          slurm_executor.cpp
  USES assay_engine assay_judgments
  HIDES assay_analysis assay_suites)
assay_embed(assay_cluster batch_script ${CMAKE_CURRENT_SOURCE_DIR}/batch.sh)
