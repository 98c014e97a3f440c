// For `./dev lint`. actionlint reads only a repository's workflows. So one here holds the Action's
// steps, and the manual's uses the Action as a local one, whose inputs are then checked too.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dump } from "js-yaml";
import { ACTION, WORKFLOW, git, writeFiles } from "./services.js";

const inputs = Object.entries(ACTION.inputs).map(([name, one]) => [
  name,
  { ...one, type: "string" },
]);
const steps = {
  on: { workflow_call: { inputs: Object.fromEntries(inputs) } },
  jobs: { action: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } },
};

const cwd = mkdtempSync(join(tmpdir(), "assay-actionlint-"));
git(cwd, "init", "-q");
writeFiles(cwd, {
  "assay/action.yml": dump(ACTION),
  ".github/workflows/steps-of-the-action.yml": dump(steps),
  ".github/workflows/from-the-manual.yml": dump(WORKFLOW).replace("OWNER/assay@REF", "./assay"),
});
process.exitCode = spawnSync("actionlint", { cwd, stdio: "inherit" }).status ?? 1;
rmSync(cwd, { recursive: true });
