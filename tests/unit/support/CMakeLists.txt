assay_test(support_tests
  SOURCES encoding_test.cpp files_test.cpp layout_test.cpp secrets_test.cpp support_test.cpp
          terminal_test.cpp text_test.cpp toml_test.cpp
  USES assay_toml)
