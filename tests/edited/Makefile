test: code.o test.o
	$(CXX) -o $@ $^ -lgtest_main -lgtest -pthread

code.o: code.cpp code.h Makefile
	$(CXX) -DSCALE=@flag@ -c $<

test.o: test.cpp code.h
	$(CXX) -c $<
