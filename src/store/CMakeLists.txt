assay_library(assay_store SOURCES database.cpp store.cpp USES assay_model HIDES SQLite::SQLite3)
assay_embed(assay_store schema_1 ${CMAKE_CURRENT_SOURCE_DIR}/schema_1.sql)
