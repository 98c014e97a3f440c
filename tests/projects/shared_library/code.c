#define API __attribute__((visibility("default")))

API int add(int a, int b) { return a + b; }      /* expect: killed arithmetic */
API int multiply(int a, int b) { return a * b; } /* expect: killed arithmetic */
