assay_library(assay_reports SOURCES diff.cpp json.cpp terminal.cpp terminal_mutant.cpp verification.cpp
                                    wording.cpp
              USES assay_analysis)
