static bool busy;

void finish() {
  busy = false; // expect: killed statement
}

bool& is_busy() { return busy; }
