// Paths are from the repository's root, where `npm run lint` starts ESLint.

import js from "@eslint/js";
import globals from "globals";

const PARSE_HTML = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...PARSE_HTML.map((property) => ({ property, message: "Text must stay text: use dom.js." })),
      ],
    },
  },
  // Some of a test's functions run in the page.
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
