t: src/a.c board/a.c tests/t.c
	$(CC) -o t $^
board/a.c:
	ln -sf ../src/a.c $@
