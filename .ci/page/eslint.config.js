import js from "@eslint/js";
import globals from "globals";

const unused = "^_";

export default [
  { ignores: ["**/*.min.js"] },
  js.configs.recommended,
  {
    // Safari 13 reads nothing newer than this.
    languageOptions: { ecmaVersion: 2019, globals: { ...globals.browser, nacl: "readonly" } },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 100],
      "no-unused-vars": [
        "error",
        { argsIgnorePattern: unused, varsIgnorePattern: unused, caughtErrorsIgnorePattern: unused },
      ],
    },
  },
  { files: ["**/too-old.js"], languageOptions: { ecmaVersion: 3, sourceType: "script" } },
];
