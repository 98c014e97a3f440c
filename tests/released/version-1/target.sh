! grep -q ab
