t: a.o tests/t.c
	$(CC) --coverage -o t a.o tests/t.c
a.o: src/a.c
	$(CC) -O0 --coverage -c src/a.c
check: t
	rm -f *.gcda
	./t
	gcov -n a.o | grep 'Lines executed:100.00%'
