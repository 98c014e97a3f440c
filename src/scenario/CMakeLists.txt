assay_library(assay_scenario
  SOURCES adapter.cpp attempt.cpp case.cpp checkpoint.cpp conditions.cpp constraint_parser.cpp
          constraint_terms.cpp constraint_tokens.cpp constructions.cpp context_rows.cpp counter.cpp
          covering.cpp crossing.cpp diagram.cpp findings.cpp json_format.cpp layout.cpp
          local_search.cpp model.cpp pict_format.cpp plan.cpp properties.cpp reading.cpp record.cpp
          seed_rows.cpp sequence_rows.cpp space.cpp starters.cpp tuples.cpp
  USES assay_model assay_sandbox ${GMPXX_LIBRARY} ${GMP_LIBRARY})

# The search for covering arrays is the one place where assay's own arithmetic takes the time.
set_source_files_properties(local_search.cpp starters.cpp tuples.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
