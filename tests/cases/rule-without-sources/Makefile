t:
	cc -o $@ src/fee.c tests/t.c
