import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 100],
      "prefer-const": "error",
      // Names and titles are people's own text, so nothing may be parsed as markup.
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property }))],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
