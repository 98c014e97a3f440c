extern "C" [[noreturn]] void abort();

void require(bool holds) {
  if (!holds) abort(); // expect: killed statement
}
