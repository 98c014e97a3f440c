int fee(int days) { return days > 3 ? days * 2 : 0; }
