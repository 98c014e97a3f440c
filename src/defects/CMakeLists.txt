assay_library(assay_defects
  SOURCES alignment.cpp catalog.cpp code_index.cpp entry_edits.cpp hunk_kinds.cpp patterns.cpp
          resolve.cpp reversal.cpp statements.cpp token_changes.cpp
          transplant.cpp
  USES assay_project assay_rewrite
  HIDES assay_toml)
foreach(family checks flow memory numbers)
  assay_embed(assay_defects ${family}_patterns ${PROJECT_SOURCE_DIR}/catalog/${family}.toml)
endforeach()
