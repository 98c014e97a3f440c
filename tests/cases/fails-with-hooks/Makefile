t: src/fee.c tests/t.c
	cc -o $@ $^
