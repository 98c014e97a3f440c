// Scored projects in which every piece of text that a report repeats is as awkward as can be.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

export const AWKWARD =
  "</script><img src=x onerror=window.ran=1> ``` | @all ]]> {0} %0A *b*\n::error::x";
export const FILE = "src/fee, 50% `a|b` #é.c";

const SOURCE = Buffer.concat([
  Buffer.from("\uFEFFint fee(int days) { /* </script><!-- ``` | \u{1F4B6} "),
  Buffer.from([0xe9, 0x01]),
  Buffer.from(
    [
      " */ if (days > 10) { return 5; }",
      "  int unused = 0;",
      "  return days * 2;",
      "}",
      'const char* tag(void) { return "</script><img src=x onerror=window.ran=1>```|"; }',
      "int never(int a) { return a + 1; }",
    ].join("\r\n"),
  ),
]);

const TEST =
  "int fee(int); const char* tag(void);\nint main(void) { tag(); return fee(20) != 5 || fee(2) != 4; }\n";

export class Folder {
  root = mkdtempSync(join(tmpdir(), "assay-consumers-"));

  path(name) {
    return join(this.root, name);
  }

  write(name, content) {
    writeFileSync(this.path(name), content);
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  run(program, args, input) {
    return execFileSync(program, args, { cwd: this.root, input, stdio: "pipe" });
  }

  /** What it prints must be UTF-8. */
  assay(...args) {
    const { status, stdout, stderr } = spawnSync(process.env.ASSAY, args, { cwd: this.root });
    if (status !== 0) throw new Error(`assay ${args.join(" ")} exited with ${status}: ${stderr}`);
    return new TextDecoder("utf-8", { fatal: true }).decode(stdout);
  }

  commit() {
    this.run("git", ["init", "-q"]);
    this.run("git", ["add", "-A"]);
    const settings = ["user.name=test", "user.email=test", "commit.gpgsign=false"];
    this.run("git", [...settings.flatMap((one) => ["-c", one]), "commit", "-qm", "Start"]);
  }

  remove() {
    rmSync(this.root, { recursive: true });
  }
}

export class Project extends Folder {
  constructor() {
    super();
    const text = JSON.stringify(AWKWARD);
    mkdirSync(this.path("src"));
    this.write(FILE, SOURCE);
    this.write("test.c", TEST);
    this.write(
      "assay.toml",
      `build.command = "gcc -o test src/*.c test.c"\n[[suite]]\nname = ${text}\ncommand = "./test"\n`,
    );
    this.write(
      "assay-catalog.toml",
      `[[defect]]\nid = "late|'one'"\nsimulates = ${text}\nevidence = "empirical"\nsource = ${text}\ngroup = ${text}\n` +
        `[[defect.edit]]\nfile = ${JSON.stringify(FILE)}\noriginal = "days > 10"\nreplacement = "days > 11"\n` +
        `[[defect.edit]]\nfile = ${JSON.stringify(FILE)}\noriginal = "a + 1"\nreplacement = "a"\n`,
    );
    const first = JSON.parse(this.assay("run", "--json", "-"));
    this.judged = first.mutants.find((mutant) => mutant.edits[0].replacement === "9").id;
    this.assay("judge", this.judged, "--equivalent", "--reason", AWKWARD, "--author", AWKWARD);
    first.mutants.find((mutant) => mutant.edits[0].replacement === ">=").status = "killed";
    this.write("old.json", JSON.stringify(first));
    this.result = JSON.parse(this.report("json"));
  }

  report(format) {
    return this.assay(
      "report",
      "--format",
      format,
      "--all",
      "--baseline",
      "old.json",
      "--min-score",
      "1",
    );
  }
}

/** Two suites and a refused one, with changes to what is scored. Each has a `test_fee`. */
export class Suites extends Folder {
  constructor() {
    super();
    const text = JSON.stringify(AWKWARD);
    const program = (body) =>
      `#include "checks.h"\nvoid test_fee(void) { ${body} }\nvoid test_idle(void) {}\n` +
      "int main(void) { test_fee(); test_idle(); }\n";
    mkdirSync(this.path("tests"));
    this.write("fee.c", "int fee(int days) { return days > 10 ? 5 : 0; }\n");
    this.write(
      "tests/checks.h",
      "#include <assert.h>\n#include <stdio.h>\nint fee(int);\n" +
        `static void check(void) { assert(${text}); }\n`,
    );
    this.write("tests/one.c", program("assert(fee(20) == 5);"));
    this.write("tests/two.c", program("assert(fee(2) < 1); check();"));
    this.write("tests/bad.c", program(`fputs(${text}, stderr); assert(fee(2));`));
    this.write(
      "assay.toml",
      'build.command = "for t in one two bad; do gcc -o $t fee.c tests/$t.c; done"\n' +
        `[[suite]]\nname = ${text}\ncommand = "./one"\n` +
        '[[suite]]\nname = "two"\ncommand = "./two"\n' +
        '[[suite]]\nname = "bad"\ncommand = "./bad"\n',
    );
    this.commit();
    this.assay("run", "--matrix", "--suite", AWKWARD, "--suite", "two");
    this.matrix = this.reports();
    const [survivor] = this.matrix.json.survivors;
    this.assay("judge", survivor, "--equivalent", "--reason", AWKWARD, "--author", "test");
    this.assay("compare");
    this.comparison = this.reports();
  }

  reports() {
    const report = (format) => this.assay("report", "--since", "HEAD", "--format", format);
    return { json: JSON.parse(report("json")), html: report("html"), markdown: report("markdown") };
  }
}

const SHOP = `#include "shop.h"
#include <stdlib.h>
int fee(int days) {
  if (days > 10) {
    return 5;
  }
  return days * 2;
}
int discount(int total) {
  int rate = 3;
  return total * rate;
}
int scratch(int size) {
  char* room = malloc(8);
  free(room);
  return size;
}
`;

/** Survivors of every cause, one with a witness. It is scored whole, by a sample and by a change. */
export class Shop extends Folder {
  constructor() {
    super();
    mkdirSync(this.path("tests"));
    this.write(
      "shop.h",
      "#include <assert.h>\nint fee(int days);\nint discount(int total);\nint scratch(int size);\n",
    );
    this.write("shop.c", SHOP);
    this.write(
      "tests/test.c",
      '#include "../shop.h"\n' +
        "int main(void) { assert(fee(20) == 5); assert(discount(0) == 0); assert(scratch(1) == 1); }\n",
    );
    this.write(
      "assay.toml",
      'build.command = "gcc -o test shop.c tests/test.c"\n[[suite]]\nname = "all"\ncommand = "./test"\n',
    );
    this.commit();
    this.assay("run", "--sample", "8");
    this.sample = this.reports();
    const { mutants } = JSON.parse(this.assay("run", "--json", "-"));
    this.assay(
      "witness",
      mutants.find((one) => one.edits[0].replacement === ">=").id,
      "--runs",
      "500",
    );
    this.whole = this.reports();
    this.write(".git/old.json", JSON.stringify(this.whole.json));
    const changed = SHOP.replace("> 10", "> 12")
      .replace("= 3;", "= 3; // Per cent.")
      .replace("free(room);", "$&\n  assert(size);");
    this.write("shop.c", changed);
    this.assay("run", "--diff", "HEAD");
    this.change = this.reports("--baseline", ".git/old.json");
  }

  reports(...flags) {
    const report = (format) => this.assay("report", "--format", format, ...flags);
    return { json: JSON.parse(report("json")), html: report("html") };
  }
}

export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath });
}
