static inline unsigned shifted(unsigned x) { return x + OFFSET; }
