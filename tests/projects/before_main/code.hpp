inline int scaled(int x) { return x * 3; } // expect: killed arithmetic
static int seed = scaled(2);               // expect: killed literal
