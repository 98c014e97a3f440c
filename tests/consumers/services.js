// Stand-ins for GitHub and GitLab: a repository, a server for comments and releases, and runners
// that take their steps from action.yml and from the manual.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { load } from "js-yaml";

export const SOURCE = fileURLToPath(new URL("../..", import.meta.url));
const textOf = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "");

export const ACTION = load(textOf(join(SOURCE, "action.yml")));
export const [WORKFLOW, PIPELINE] = [
  ...textOf(join(SOURCE, "docs/ci.md")).matchAll(/```yaml\n(.*?)```/gs),
].map(([, text]) => load(text));

export function git(folder, ...args) {
  const settings = ["user.name=test", "user.email=test", "commit.gpgsign=false"];
  const all = ["-C", folder, ...settings.flatMap((one) => ["-c", one]), ...args];
  return execFileSync("git", all, { encoding: "utf8", stdio: "pipe" }).trim();
}

/** Both services' APIs for the comments of request 7. The token "reader" may not write. */
export class Server {
  comments = [];
  /** The folder whose `assay` is the archive of the release v1. */
  release;
  downloads = 0;
  #http = createServer((request, response) => this.#answer(request, response));

  async start() {
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#http.address().port}`;
    return this;
  }

  stop() {
    this.#http.close();
  }

  add(body, isOurs = false) {
    const [login, id] = isOurs ? ["github-actions[bot]", 1] : ["someone", 2];
    this.comments.push({ id: this.comments.length + 1, body, user: { login }, author: { id } });
  }

  get ours() {
    return this.comments.filter(({ author }) => author.id === 1).map(({ body }) => body);
  }

  async #answer(request, response) {
    const url = new URL(request.url, this.url);
    if (/^\/maker\/assay\/releases\/download\/v1\/assay-linux-\w+\.tar\.gz$/.test(url.pathname)) {
      this.downloads++;
      response.end(execFileSync("tar", ["-cz", "-C", this.release, "assay"]));
      return;
    }
    const [status, body = {}] = await this.#api(request, url);
    response.writeHead(status).end(JSON.stringify(body));
  }

  async #api(request, { pathname, searchParams }) {
    const { authorization, "private-token": gitlabToken } = request.headers;
    const token = pathname.startsWith("/api/v4/") ? gitlabToken : authorization?.slice(7);
    const call = `${request.method} ${pathname}`
      .replace("/api/v4/projects/5/merge_requests/7/notes", "comments")
      .replace("/repos/team/project/issues/7/comments", "comments")
      .replace("PATCH /repos/team/project/issues/comments", "PUT comments");
    if (token !== "reader" && token !== "writer") return [401];
    if (call === "GET /api/v4/user") return [200, { id: 1 }];
    if (call === "GET comments") {
      const [size, page] = ["per_page", "page"].map((name) => Number(searchParams.get(name)));
      return [200, this.comments.slice(size * (page - 1), size * page)];
    }
    if (!/^(POST comments|PUT comments\/\d+)$/.test(call)) return [404];
    if (token === "reader") return [403];
    const { body } = await json(request);
    if (request.method === "POST") this.add(body, true);
    else this.comments[call.split("/")[1] - 1].body = body;
    return [200];
  }
}

/** Each job gets a new checkout of one commit, and keeps nothing but the cache. */
class Runner {
  cache = new Map();
  jobs = 0;

  constructor(folder, origin, server) {
    Object.assign(this, { folder, origin, server });
    this.workspace = join(folder, "workspace");
    this.temp = join(folder, "temp");
  }

  checkOut(commit) {
    this.jobs++;
    this.log = "";
    for (const folder of [this.workspace, this.temp]) {
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder, { recursive: true });
    }
    git(this.workspace, "init", "-q");
    git(this.workspace, "remote", "add", "origin", `file://${this.origin}`);
    git(this.workspace, "fetch", "-q", "--depth=1", "origin", commit);
    git(this.workspace, "checkout", "-q", "FETCH_HEAD");
  }

  async bash(script, variables) {
    const child = spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], {
      cwd: this.workspace,
      env: { HOME: this.folder, ...variables },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (this.log += text));
    return (await once(child, "close"))[0];
  }

  save(key, path) {
    const copy = join(fs.mkdtempSync(join(this.folder, "cache-")), "copy");
    if (!fs.existsSync(path)) return;
    execFileSync("cp", ["-a", path, copy]);
    this.cache.set(key, copy);
  }

  restore(key, path) {
    if (this.cache.has(key)) execFileSync("cp", ["-a", this.cache.get(key), path]);
  }
}

/** As much of GitHub's expressions as action.yml uses. */
function evaluate(expression, context) {
  const value = (term) =>
    term.startsWith("'")
      ? term.slice(1, -1)
      : (term.split(".").reduce((object, name) => object?.[name], context) ?? "");
  const comparison = (term) => {
    const [left, right] = term.split(" != ").map(value);
    return right === undefined ? left : left !== right;
  };
  const all = (terms) => terms.split(" && ").reduce((so, term) => so && comparison(term), true);
  return expression.split(" || ").reduce((so, terms) => so || all(terms), "");
}

function expand(values = {}, context) {
  const text = (value) => value.replace(/\$\{\{ (.*?) \}\}/g, (_, one) => evaluate(one, context));
  return Object.fromEntries(Object.entries(values).map(([name, one]) => [name, text(`${one}`)]));
}

export class GitHub extends Runner {
  /** Runs the manual's workflow, and gives the exit code of the first step that fails. */
  async run({ commit, head = commit, event, name = "pull_request", ...job }) {
    const { token = "writer", ref = "v1", path, inputs } = job;
    this.checkOut(head);
    this.path = path;
    this.variables = this.#variables(commit, name);
    const defaults = Object.entries(ACTION.inputs).map(([key, one]) => [key, one.default]);
    const context = {
      inputs: { ...Object.fromEntries(defaults), ...WORKFLOW.jobs.assay.steps[1].with, ...inputs },
      github: { event, token, action_repository: "maker/assay", action_ref: ref },
      steps: {},
    };
    Object.assign(context.github, { run_id: this.jobs, run_attempt: 1 });
    for (const step of ACTION.runs.steps) {
      if (step.if && !evaluate(step.if, context)) continue;
      const { status, outputs } = step.run
        ? await this.#script(step, context)
        : { status: 0, outputs: this.#use(step.uses, expand(step.with, context)) };
      if (status !== 0) return status;
      context.steps[step.id] = { outputs };
    }
    return 0;
  }

  get summary() {
    return textOf(this.variables.GITHUB_STEP_SUMMARY);
  }

  /** The workflow commands that a runner would obey. */
  get commands() {
    return this.log.replace(/^::stop-commands::(\w+)$.*?^::\1::$/gms, "").match(/^ *::.*/gm) ?? [];
  }

  #variables(commit, event) {
    return {
      GITHUB_ACTION_PATH: this.action,
      GITHUB_API_URL: this.server.url,
      GITHUB_EVENT_NAME: event,
      GITHUB_JOB: "assay",
      GITHUB_OUTPUT: join(this.temp, "output"),
      GITHUB_PATH: join(this.temp, "path"),
      GITHUB_REPOSITORY: "team/project",
      GITHUB_RUN_ID: this.jobs,
      GITHUB_SERVER_URL: this.server.url,
      GITHUB_SHA: commit,
      GITHUB_STEP_SUMMARY: join(this.temp, "summary"),
      GITHUB_WORKFLOW: WORKFLOW.name,
      GITHUB_WORKSPACE: this.workspace,
      RUNNER_TEMP: this.temp,
    };
  }

  /** GitHub gives an action its source without the build folders. Its scripts stand for that. */
  get action() {
    const folder = join(this.folder, "action");
    fs.cpSync(join(SOURCE, "packaging"), join(folder, "packaging"), { recursive: true });
    return folder;
  }

  async #script(step, context) {
    const { GITHUB_OUTPUT, GITHUB_PATH } = this.variables;
    fs.writeFileSync(GITHUB_OUTPUT, "");
    const PATH = textOf(GITHUB_PATH).replaceAll("\n", ":") + this.path;
    const { run } = expand({ run: step.run }, context);
    const status = await this.bash(run, { ...this.variables, PATH, ...expand(step.env, context) });
    const lines = [...textOf(GITHUB_OUTPUT).matchAll(/^(.*?)=(.*)$/gm)];
    return { status, outputs: Object.fromEntries(lines.map((line) => line.slice(1))) };
  }

  #use(action, { key, path, "restore-keys": prefix }) {
    if (action.startsWith("actions/cache/save@")) return this.save(key, path);
    if (action.startsWith("actions/cache/restore@")) {
      const latest = [...this.cache.keys()].findLast((one) => prefix && one.startsWith(prefix));
      this.restore(this.cache.has(key) ? key : latest, path);
      return { "cache-hit": `${this.cache.has(key)}` };
    }
    assert.match(action, /^actions\/upload-artifact@/);
    this.artifact = fs.readdirSync(path);
  }
}

export class GitLab extends Runner {
  /** Runs a job of the manual's pipeline, and gives its exit code. */
  async run(name, commit, variables) {
    const { script, cache, artifacts } = PIPELINE[name];
    this.checkOut(commit);
    const cached = cache && join(this.workspace, cache.paths[0], ".");
    if (cache) this.restore(cache.key, cached);
    const status = await this.bash(script.join("\n"), {
      CI_API_V4_URL: `${this.server.url}/api/v4`,
      CI_JOB_ID: this.jobs,
      CI_JOB_NAME: name,
      CI_MERGE_REQUEST_IID: 7,
      CI_MERGE_REQUEST_PROJECT_ID: 5,
      CI_PROJECT_DIR: this.workspace,
      ...variables,
    });
    const isKept = (part) => part && (status === 0 || part.when === "always");
    if (isKept(cache)) this.save(cache.key, cached);
    const files = isKept(artifacts) ? { ...artifacts.reports, page: artifacts.paths?.[0] } : {};
    this.artifacts = Object.fromEntries(
      Object.entries(files).map(([kind, file]) => [
        kind,
        file && textOf(join(this.workspace, file)),
      ]),
    );
    return status;
  }
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
}
