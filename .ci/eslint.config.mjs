import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";

import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

// Django serves all static folders as one, so an import is relative to a script's address and not to its file.
const listed = execSync("git ls-files --cached --others --exclude-standard '*/static/*.js'", { encoding: "utf8" });
const scripts = listed.trim().split("\n").map((file) => resolve(file));
const addressOf = (file) => file.split("/static/").at(-1);

function asServed(name, importer) {
  const address = posix.join(posix.dirname(addressOf(importer)), name);
  const path = name.startsWith(".") && scripts.find((file) => addressOf(file) === address);
  return path ? { found: true, path } : { found: false };
}

// The plugin's own rule for this, no-unused-modules, also reports exports that are imported.
const unusedExports = (context) => ({
  "ExportNamedDeclaration > .declaration"(node) {
    const others = scripts.filter((file) => file !== context.filename).map((file) => readFileSync(file, "utf8"));
    const words = new Set(others.join(" ").match(/[\w$]+/g));
    for (const { name } of node.id ? [node.id] : context.sourceCode.getDeclaredVariables(node)) {
      if (!words.has(name)) context.report({ node, message: `No other script uses '${name}'.` });
    }
  },
});

export default [
  {
    files: ["**/static/**/*.js"],
    plugins: { "import-x": importX, local: { rules: { "no-unused-exports": { create: unusedExports } } } },
    languageOptions: { globals: { ...globals.browser, htmx: "readonly" } },
    settings: { "import-x/resolver-next": [{ interfaceVersion: 3, name: "static", resolve: asServed }] },
    rules: {
      ...js.configs.recommended.rules,
      ...importX.flatConfigs.errors.rules,
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "local/no-unused-exports": "error",
      // A forgotten variable of one of these names would otherwise pass as the window's.
      "no-restricted-globals": ["error", "close", "closed", "event", "length", "name", "open", "parent", "status", "top"],
    },
  },
];
