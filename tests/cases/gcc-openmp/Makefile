t: fee.c fee_test.c
	gcc -fopenmp -o $@ $^
test: t
	./t
