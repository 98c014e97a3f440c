import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["reports/mutation/page/*.js"],
    languageOptions: { sourceType: "script" },
    // The scripts share one scope, which only tsc sees whole.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    files: ["tests/consumers/*.js", "examples/search/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
