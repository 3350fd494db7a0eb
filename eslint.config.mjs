import fs from "node:fs";
import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "e2e/**"];
const PURE_MODELS = ["lib/models/model-name", "lib/models/prices", "lib/models/sampling"];
const PURE = ["lib/stats", "lib/retrieval", "lib/study-kit", "lib/figures", "lib/tables", ...PURE_MODELS];
const PURE_TRANSCRIPTS = ["links", "markdown", "note", "search", "marks", "quotations", "snippets", "index-entry"].map(
  (name) => `lib/transcripts/${name}`,
);
const SERVER = [...PURE, "lib/access", "lib/engine", "lib/store", "lib/transcripts", "lib/studies/registry"];
const REGISTRIES = ["lib/studies/registry", "lib/studies/services", "components/studies/registry"];
const SHARED = ["lib/(?!studies).*", "components/(?!studies).*", ...REGISTRIES, "package.json"];
const FOR_COMPONENTS = [
  ...[...PURE, ...PURE_TRANSCRIPTS, "lib/studies/registry", "components/(?!studies).*"],
  ...["lib/models/provider$", "lib/access/roles", "lib/access/account-fields"],
];
const OWN_ROUTES = [
  "app/{page.tsx,example-action.ts}",
  "app/{cohorts,compare,debates,library,profiles,reviews,wordings}/**",
];

/** What each set of files may import of ours, beside `lib/base`. A later line overrides an earlier one. */
const DIRECTIONS = [
  ...Object.entries({
    "lib/base": [],
    "lib/stats": [],
    "lib/retrieval": ["lib/models/model-name"],
    "lib/models": [],
    "lib/figures": ["lib/stats", "lib/models/model-name"],
    "lib/study-kit": PURE_MODELS,
    "lib/tables": [],
    "lib/store": [...PURE_TRANSCRIPTS, "lib/access/roles"],
    "lib/access": ["lib/store"],
    "lib/engine": ["lib/models", "lib/store", "lib/stats", "lib/study-kit", ...PURE_TRANSCRIPTS],
    "lib/transcripts": SERVER,
    "lib/batches": SERVER,
    "lib/api": SHARED,
    components: FOR_COMPONENTS,
  }).map(([folder, allowed]) => [[`${folder}/**`], folder === "components" ? allowed : [folder, ...allowed]]),
  [
    ["lib/*.ts", "cli/**"],
    [...SHARED, "cli"],
  ],
  [["app/**"], [...SHARED, "app"]],
  [[...OWN_ROUTES, "cli/studies/**"], [".*"]],
  [["components/studies/*.ts"], [".*"]],
  ...fs
    .readdirSync(`${import.meta.dirname}/lib/studies`)
    .filter((name) => !name.includes("."))
    .flatMap((study) => {
      const [lib, components] = [`lib/studies/${study}`, `components/studies/${study}`];
      return [
        // A study's three parts are pure, so that threads and the browser can load them.
        [[`${lib}/**`], [lib, ...PURE, ...PURE_TRANSCRIPTS]],
        [
          [`${lib}/queries/**`, `${lib}/{services,api-operations}.ts`],
          [lib, ...SHARED],
        ],
        [[`${components}/**`], [lib, components, ...FOR_COMPONENTS]],
        [[`${components}/pages/**`], [lib, components, "app", ...SHARED]],
      ];
    }),
];

const A_STUDY = "(lib|components)/studies/\\w+/";
const PARENT_FOLDERS = { regex: "^\\.\\./", message: "Import from another folder with @/." };
const DRIVERS = {
  regex: "^(@prisma/|@electric-sql/|pg$|@/lib/store/generated)",
  message: "Only lib/store talks to the database.",
};

const directionRules = DIRECTIONS.map(([files, allowed]) => {
  const notAllowed = `^@/(?!(${["lib/base", ...allowed].join("|")})(/|$))`;
  const patterns = [
    PARENT_FOLDERS,
    ...(files[0] === "lib/store/**" ? [] : [DRIVERS]),
    {
      regex: `${notAllowed}(?!${A_STUDY})`,
      allowTypeImports: true,
      message: "This folder may not depend on that. See docs/development.md.",
    },
    {
      regex: notAllowed + A_STUDY,
      message: "Only a study's own code imports it, types included.",
    },
  ];
  return { files, ignores: TESTS, rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  { ignores: [".next", "dist", "lib/store/generated", "test-results", "next-env.d.ts"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommended],
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { project: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // No method here that is passed around uses `this`.
      "@typescript-eslint/unbound-method": "off",
    },
  },
  { files: ["{app,components}/**"], extends: [reactHooks.configs.flat.recommended] },
  directionRules,
  {
    files: ["{app,cli,components,lib}/**/*.{ts,tsx}"],
    ignores: TESTS,
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [
        createNodeResolver({ extensions: [".ts", ".tsx"], alias: { "@": [import.meta.dirname] } }),
      ],
    },
    rules: { "import-x/no-cycle": ["error", { ignoreExternal: true }] },
  },
  {
    files: ["examples/policies/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: {
        moveToApple: false,
        moveTo: false,
        beamWaste: false,
        FORWARD: false,
        BACK: false,
        TURN_RIGHT: false,
        CLEAN: false,
      },
    },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^policy$" }] },
  },
  {
    files: ["app/**"],
    ignores: ["app/_access/**", "app/health/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { name: "@/lib/served-dashboard", message: "Use a guard of app/_access, which check who is asking." },
      ],
    },
  },
  {
    files: ["lib/studies/**", "lib/study-kit/**", "lib/stats/**"],
    ignores: [...TESTS, "lib/studies/*/queries/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "A run must replay alike. Use a seeded generator." },
      ],
      "no-restricted-globals": ["error", { name: "Date", message: "A run must replay alike, so it reads no clock." }],
    },
  },
);
