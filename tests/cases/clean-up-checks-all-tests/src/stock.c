int bought(int boxes) { return boxes * 12; }
int sold(int items, int broken) { return items + broken; }
int bulk_supported(int version) { return version >= 2; }
