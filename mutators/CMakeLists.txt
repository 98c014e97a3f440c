assay_library(assay_mutators
  SOURCES arithmetic.cpp bitwise.cpp compound_assignment.cpp condition.cpp forcing.cpp
          function_body.cpp increment.cpp literal.cpp logical.cpp member.cpp operand.cpp
          plain_values.cpp registry.cpp relational.cpp return_value.cpp statement.cpp swap.cpp
          unary.cpp
  USES assay_syntax
  HEADERS_OF assay_syntax)
