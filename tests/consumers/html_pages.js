// The reports that the tests of the HTML page share, each made once.
import { after } from "node:test";
import { Project, Shop, Suites } from "./project.js";

export const project = new Project();
export const html = project.report("html");
export const suites = new Suites();
export const shop = new Shop();
after(() => [project, suites, shop].forEach((folder) => folder.remove()));

/** @type {(page: string, change: (data: any) => void) => string} */
export const withData = (page, change) =>
  page.replace(/(?<=type="application\/json">).*?(?=<\/script>)/s, (json) => {
    const data = JSON.parse(json);
    change(data);
    return JSON.stringify(data).replaceAll("<", "\\u003c");
  });

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const series = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Of functions of ten lines, each a little less covered than the last. */
const fileOf = (number, length) => ({
  name: `src/part${number}.c`,
  text: series(length, (line) => `  total += weight_${number}_${line} * 2;`).join("\n"),
  lines: series(length, (line) => [line + 1, line % 10 >= Math.floor(line / 10) % 7, 0]),
  branches: [],
  functions: series(length / 10, (fn) => ({
    name: `sum_${number}_${fn}`,
    first: 10 * fn + 1,
    last: 10 * fn + 10,
    unchecked: fn % 9 === 0,
  })),
  inScope: [],
});

/**
 * A page with one mutant on each line of its files, and the shop's outcomes in turn. Ids are `m0`,
 * `m1`, …, and neighbours in rank are in different files. Each finding has one mutant.
 * @type {(count: number, files: number) => string}
 */
export const enlarged = (count, files) =>
  withData(shop.whole.html, (data) => {
    const models = data.mutants;
    const finding = data.findings.find(([gap]) => data.words[gap] === "statement").slice(0, -1);
    data.files = series(files, (file) => fileOf(file, count / files));
    data.findings = [];
    data.mutants = series(count, (index) => {
      const [, , , , rank, tests, infected, , ...words] = models[index % models.length];
      const [file, line] = [index % files, Math.floor(index / files)];
      const hunks = [[file, line + 1, 1, [`  total -= weight_${file}_${line} * 2;`]]];
      const place = [file, line + 1, Math.floor(line / 10)];
      const newRank = rank && data.findings.push([...finding, [index]]);
      return [`m${index}`, ...place, newRank, tests, infected, hunks, ...words];
    });
  });
