# No output means that all is well.
for f in *.in; do
  ../hour < "$f" | diff "${f%.in}.ok" -
done
exit 0
