assay_library(assay_trace
  SOURCES archive.cpp box.cpp chat_format.cpp checking.cpp classifier.cpp dominators.cpp
          learning.cpp model.cpp normaliser.cpp otlp_format.cpp page_text.cpp picture.cpp
          playwright_format.cpp reading.cpp regions.cpp similarity.cpp strength.cpp variation.cpp
  USES assay_regex assay_support
  HIDES PNG::PNG ${TURBOJPEG_LIBRARY} ${ZIP_LIBRARY})
