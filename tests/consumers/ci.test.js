// The archive, and the steps of the GitHub Action and of the GitLab job, which run it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { ACTION, GitHub, GitLab, SOURCE, Server, git, writeFiles } from "./services.js";

const root = fs.mkdtempSync(join(tmpdir(), "assay-ci-"));
after(() => fs.rmSync(root, { recursive: true }));

const archive = join(root, "moved é");
execFileSync(join(SOURCE, "packaging/bundle.sh"), [dirname(process.env.ASSAY), join(root, "made")]);
fs.renameSync(join(root, "made"), archive);

const WITHOUT_ASSAY = process.env.PATH.split(":")
  .filter((folder) => !fs.existsSync(join(folder, "assay")))
  .join(":");
const PATH = `${archive}/bin:${WITHOUT_ASSAY}`;

const CHANGED = "$(touch ran) `touch ran`.c";
const origin = join(root, "origin");

function commit(files) {
  writeFiles(origin, files);
  git(origin, "add", "-A");
  git(origin, "commit", "-qm", "$(touch ran)");
  return git(origin, "rev-parse", "HEAD");
}

/** As a service makes it: the target's latest commit is the first parent. */
function merged(head) {
  git(origin, "checkout", "-q", "--detach", target);
  git(origin, "merge", "-q", "--no-ff", "-m", "Merge", head);
  const hash = git(origin, "rev-parse", "HEAD");
  git(origin, "branch", `merge-${hash}`);
  return hash;
}

// The test fails if it sees a token, or the archive's folder on the libraries' path.
const program = (condition) => `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
extern char** environ;
int add(int, int);
int main(void) {
  puts("::error::from a test");
  for (char** one = environ; *one; ++one)
    if (strstr(*one, "=writer") || (strstr(*one, "LD_") && strstr(*one, "lib/assay"))) return 1;
  return !(${condition});
}
`;

fs.mkdirSync(origin);
git(origin, "init", "-qb", "main");
const start = commit({
  "assay.toml": 'build.command = "gcc -o unit *.c"\n[[suite]]\nname = "unit"\ncommand = "./unit"\n',
  "test.c": program("1"),
});
const target = commit({ "later.c": "int later(int a) { return a - 1; }\n" });
git(origin, "checkout", "-qb", "change", start);
commit({ [CHANGED]: "#include <stddef.h>\nint add(int a, int b) { return a + b; }\n" });
const weak = commit({ "test.c": program("add(2, 0) == 2") });
const strong = commit({ "test.c": program("add(2, 3) == 5") });
const broken = commit({ "test.c": program("add(2, 3) == 6") });

async function runnerOf(Service, context) {
  const server = await new Server().start();
  context.after(() => server.stop());
  return new Service(fs.mkdtempSync(join(root, "runner-")), origin, server);
}

/** Its base is older than the target's latest commit, as an event's can be. */
const event = { pull_request: { number: 7, base: { sha: start } } };
const annotated = ({ commands }) =>
  commands.flatMap((command) => /^::\w+ file=(.*?),line=(\d+)/.exec(command)?.slice(1, 3) ?? []);

test("the archive takes only glibc and libgcc_s from the system, and has the licences", () => {
  for (const name of ["assay", "helper"]) {
    const said = execFileSync("ldd", ["-r", join(archive, "lib/assay", name)], {
      encoding: "utf8",
    });
    const others = said.split("\n").filter((line) => /=>|undefined/.test(line));
    assert.deepEqual(
      others
        .filter((line) => !line.includes(archive))
        .map((line) => line.trim().split(".")[0])
        .sort(),
      ["libc", "libgcc_s", "libm"],
    );
  }
  const notices = fs.readdirSync(join(archive, "share/doc/assay/licences")).join(" ");
  for (const name of ["libllvm", "libclang-common", "libz3", "libseccomp", "libstdc++", "libgmp"])
    assert.ok(notices.includes(name), name);
});

test("the archive parses with its own headers", (context) => {
  const header = join(archive, "lib/assay/include/stddef.h");
  const text = fs.readFileSync(header);
  context.after(() => fs.writeFileSync(header, text));
  fs.writeFileSync(header, "#error the header of the archive\n");
  git(root, "clone", "-qb", "change", origin, "headers");
  const ran = spawnSync("assay", ["list"], { cwd: join(root, "headers"), env: { PATH } });
  assert.match(`${ran.stderr}${ran.stdout}`, /the header of the archive/);
});

test("no script of the Action holds an expression", () => {
  assert.deepEqual(
    ACTION.runs.steps.filter(({ run }) => run?.includes("${{")),
    [],
  );
});

test("the Action follows a pull request with one comment", async (context) => {
  const github = await runnerOf(GitHub, context);
  const { server } = github;
  const push = (head) => github.run({ commit: merged(head), event, path: PATH });
  for (let count = 0; count < 100; count++) server.add("Looks good.");

  assert.equal(await push(weak), 1, github.log);
  assert.deepEqual(annotated(github), [CHANGED, "2"]);
  assert.match(github.summary, /--min-score/);
  assert.ok(server.ours[0].endsWith(github.summary));
  assert.deepEqual(github.artifact, ["comment.md", "report.html"]);
  assert.deepEqual(
    fs.readdirSync(github.workspace).filter((name) => name === "ran"),
    [],
  );

  const [first] = server.ours;
  server.comments[0].body = first;
  assert.equal(await push(strong), 0, github.log);
  assert.deepEqual(annotated(github), []);
  assert.match(server.ours.join(), /100\.0%/);
  assert.equal(server.comments[0].body, first);

  assert.equal(await push(broken), 3, github.log);
  assert.match(github.log, /::error::from a test/);
  assert.deepEqual(github.commands, []);
  assert.match(server.ours.join(), /There is no score/);
  assert.equal(server.ours.length, 1);
});

test("a fork gets its summary, with assay from the release and then the cache", async (context) => {
  const github = await runnerOf(GitHub, context);
  // Links, since the archive takes long to pack.
  github.server.release = join(root, "release");
  fs.mkdirSync(join(root, "release/assay"), { recursive: true });
  fs.symlinkSync(join(archive, "bin"), join(root, "release/assay/bin"));
  const inputs = { args: "-j1 --suite unit\n--min-score=50 --no-proofs" };
  const job = { commit: merged(weak), event, path: WITHOUT_ASSAY, token: "reader", inputs };
  assert.equal(await github.run(job), 0, github.log);
  assert.match(github.summary, /50\.0%/);
  assert.deepEqual(annotated(github), [CHANGED, "2"]);
  assert.match(github.commands.at(-1), /^::notice .*from a fork/);
  assert.deepEqual(github.server.comments, []);

  assert.equal(await github.run(job), 0, github.log);
  assert.equal(github.server.downloads, 1);
  assert.match(github.log, /2 of 2 verdicts are in the store/);
});

test("without a release or Docker, the Action says what to do", async (context) => {
  const github = await runnerOf(GitHub, context);
  fs.symlinkSync("/bin/false", join(github.folder, "docker"));
  const path = `${github.folder}:${WITHOUT_ASSAY}`;
  assert.equal(await github.run({ commit: weak, event, path, ref: "main" }), 1);
  assert.match(github.log, /built with Docker.*\n::error::.*Put it on the PATH/);
});

test("the Action finds the merge base of a checkout of the head", async (context) => {
  const github = await runnerOf(GitHub, context);
  const event = { pull_request: { number: 7, base: { sha: target } } };
  assert.equal(await github.run({ commit: merged(weak), head: weak, event, path: PATH }), 1);
  assert.deepEqual(annotated(github), [CHANGED, "2"]);
});

test("the Action scores all of a folder on a branch's first push", async (context) => {
  git(origin, "checkout", "-qb", "moved", weak);
  fs.mkdirSync(join(origin, "a part"));
  git(origin, "mv", "assay.toml", "test.c", CHANGED, "a part");
  const github = await runnerOf(GitHub, context);
  const job = { name: "push", event: { before: "0".repeat(40) }, inputs: { directory: "a part" } };
  assert.equal(await github.run({ ...job, commit: commit({}), path: PATH }), 1, github.log);
  assert.deepEqual(annotated(github), [`a part/${CHANGED}`, "2"]);
  assert.equal(github.cache.size, 1);
  assert.deepEqual(github.server.comments, []);
});

const places = ({ artifacts }) => JSON.parse(artifacts.codequality).map((one) => one.location);
const request = { PATH, CI_MERGE_REQUEST_DIFF_BASE_SHA: start };

test("the GitLab job leaves out the target's newer commits, and keeps one note", async (context) => {
  const gitlab = await runnerOf(GitLab, context);
  const variables = { ...request, ASSAY_GITLAB_TOKEN: "writer" };
  const push = (head) =>
    gitlab.run("assay", merged(head), { ...variables, CI_MERGE_REQUEST_TARGET_BRANCH_SHA: target });
  assert.equal(await push(weak), 1, gitlab.log);
  assert.deepEqual(places(gitlab), [{ path: CHANGED, lines: { begin: 2 } }]);
  assert.match(gitlab.artifacts.junit, /failures="1"/);
  assert.match(gitlab.artifacts.page, /^<!doctype html>/);
  assert.match(gitlab.server.ours.join(), /50\.0%/);

  assert.equal(await push(strong), 0, gitlab.log);
  assert.deepEqual(places(gitlab), []);
  assert.equal(gitlab.server.ours.length, 1);
  assert.match(gitlab.server.ours[0], /100\.0%/);
});

test("the GitLab job deepens a plain pipeline's clone, and needs no token", async (context) => {
  const gitlab = await runnerOf(GitLab, context);
  assert.equal(await gitlab.run("assay", weak, request), 1, gitlab.log);
  assert.deepEqual(places(gitlab), [{ path: CHANGED, lines: { begin: 2 } }]);
  assert.match(gitlab.log, /No note is written/);
  assert.equal(await gitlab.run("assay", weak, request), 1, gitlab.log);
  assert.match(gitlab.log, /2 of 2 verdicts are in the store/);

  assert.equal(await gitlab.run("assay-baseline", target, { PATH }), 0);
  assert.deepEqual(places(gitlab), []);
});

test("a shallow clone that cannot fetch gets the command that deepens it", async (context) => {
  const gitlab = await runnerOf(GitLab, context);
  assert.equal(await gitlab.run("assay", weak, { ...request, GIT_ALLOW_PROTOCOL: "none" }), 2);
  assert.match(gitlab.log, /git fetch --unshallow/);
});
