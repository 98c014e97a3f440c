got=$(tr '\n' ';' < journal.txt)
rm -f journal.txt
test "$got" = "open 5;buy 36;sell 11;"
