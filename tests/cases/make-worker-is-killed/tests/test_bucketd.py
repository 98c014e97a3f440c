import pathlib, select, subprocess, unittest
PROGRAM = pathlib.Path(__file__).resolve().parent.parent / "bucketd"

class Bucket(unittest.TestCase):
    def ask(self, tokens):
        with subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={}, cwd="/",
                              start_new_session=True, bufsize=0) as p:
            try:
                p.stdin.write(b"%d\n" % tokens)
                self.assertTrue(select.select([p.stdout], [], [], 3)[0])
                return int(p.stdout.read(32))
            finally:
                p.kill()

    def test_low(self):
        self.assertEqual(self.ask(2), 5)

    def test_high(self):
        self.assertEqual(self.ask(9), 10)
