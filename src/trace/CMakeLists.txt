assay_library(assay_trace
  SOURCES agent_log.cpp anthropic_format.cpp archive.cpp box.cpp chat_format.cpp checking.cpp
          classifier.cpp conversation.cpp dominators.cpp learning.cpp model.cpp
          normaliser.cpp numbers.cpp otlp_format.cpp page_text.cpp picture.cpp playwright_format.cpp
          reading.cpp regions.cpp responses_format.cpp similarity.cpp strength.cpp variation.cpp
  USES assay_regex assay_support
  HIDES PNG::PNG ${TURBOJPEG_LIBRARY} ${ZIP_LIBRARY})
