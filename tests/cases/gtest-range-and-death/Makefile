t: a.o t.o
	$(CXX) -o t a.o t.o -lgtest_main -lgtest -pthread
a.o: src/a.c
	$(CC) $(CFLAGS) -c src/a.c
t.o: tests/t.cc
	$(CXX) $(CXXFLAGS) -c tests/t.cc
