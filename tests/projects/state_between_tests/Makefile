test: code.o test.o
	$(CXX) -o $@ $^ -lgtest_main -lgtest -pthread
