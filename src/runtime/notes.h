/* The file in which a program notes the values that `assay show` follows. For C and C++.

   It begins with the number of bytes that the notes have asked for, in 64 bits. A note is its own
   size and its place, in 32 bits each, and then for each value a byte with its size and its bytes.
 */
#ifndef ASSAY_RUNTIME_NOTES_H
#define ASSAY_RUNTIME_NOTES_H

/* Its name in `.assay`. */
#define ASSAY_NOTES_FILE "io/notes"

enum {
  ASSAY_NOTES_SIZE = 1 << 25,
  ASSAY_MOST_VALUES = 48, /* In one note. */
  ASSAY_LONGEST_VALUE = 60,
  ASSAY_UNREADABLE = 255, /* In place of a value's size. */
  ASSAY_AS_TEXT = 0       /* In place of a size in a recipe: up to a zero byte. */
};

#endif
