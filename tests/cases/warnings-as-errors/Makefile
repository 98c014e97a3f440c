t: src/fee.c tests/t.c
	cc -Wall -Wextra -Werror -o $@ $^
