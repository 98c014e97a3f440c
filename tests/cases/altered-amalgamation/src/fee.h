int fee(int days);
