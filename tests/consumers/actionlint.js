// For `./dev lint`. actionlint reads only workflows, so it gets the Action's steps as one, and the
// manual's workflow with the Action as a local one, whose inputs it then checks.
import { spawnSync } from "node:child_process";
import { dump } from "js-yaml";
import { ACTION, SOURCE, WORKFLOW } from "./services.js";

function lint(name, text) {
  const args = ["-stdin-filename", name, "-"];
  const stdio = ["pipe", "inherit", "inherit"];
  if (spawnSync("actionlint", args, { cwd: SOURCE, input: text, stdio }).status !== 0)
    process.exitCode = 1;
}

const inputs = Object.entries(ACTION.inputs).map(([name, one]) => [
  name,
  { ...one, type: "string" },
]);
const steps = {
  on: { workflow_call: { inputs: Object.fromEntries(inputs) } },
  jobs: { action: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } },
};
lint("action.yml", dump(steps));
lint("docs/ci.md", dump(WORKFLOW).replace("OWNER/assay@REF", "./"));
