assay_library(assay_scenario
  SOURCES adapter.cpp attempt.cpp case.cpp checkpoint.cpp conditions.cpp context_rows.cpp
          counter.cpp covering/constructions.cpp covering/covering.cpp covering/diagram.cpp
          covering/local_search.cpp covering/starters.cpp covering/tuples.cpp crossing.cpp
          expected_results.cpp findings.cpp layout.cpp model/constraint_parser.cpp
          model/constraint_terms.cpp model/constraint_tokens.cpp model/json_format.cpp
          model/model.cpp model/pict_format.cpp model/properties.cpp model/reading.cpp
          model/words.cpp plan.cpp record.cpp seed_rows.cpp sequence_rows.cpp space.cpp
  USES assay_model assay_regex assay_sandbox ${GMPXX_LIBRARY} ${GMP_LIBRARY})

# The search for covering arrays is the one place where assay's own arithmetic takes the time.
set_source_files_properties(covering/local_search.cpp covering/starters.cpp covering/tuples.cpp
  PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
