t: src/fee.c tests/t.c
	cc -static -o $@ $^
