/* A byte-order mark, CRLF, Latin-1 (café) and no final newline. */
int grow(int a) {
	return a + \
		2; /* expect: killed literal */
}