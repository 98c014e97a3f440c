#pragma once

#define LIMIT @limit@

inline int twice(int x) { return @twice@; }

int sum(int a, int b);
int difference(int a, int b);
int negated(int x);
int capped(int x);
bool is_over(int x);
int offset(int x);
int squared(int x);
int scaled(int x);
int tripled(int x);
int halved(int x);
