import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "e2e/**"];
const EVERYWHERE = ["lib/base"];
const PURE_MODELS = ["lib/models/model-name", "lib/models/prices", "lib/models/sampling"];
const FOR_STUDIES = [
  "lib/stats",
  "lib/library",
  "lib/study",
  "lib/figures",
  "lib/reading",
  "lib/tables",
  ...PURE_MODELS,
];

/** What each folder may import of ours, beside itself and `lib/base`. Types may come from anywhere. */
const DIRECTIONS = {
  "lib/base": [],
  "lib/stats": [],
  "lib/library": ["lib/models/model-name"],
  "lib/models": [],
  "lib/figures": [],
  "lib/study": PURE_MODELS,
  "lib/tables": [],
  "lib/reading": ["lib/study/kinds"],
  "lib/store": ["lib/reading", "lib/access/roles"],
  "lib/access": ["lib/store"],
  "lib/triage": FOR_STUDIES,
  "lib/veil": FOR_STUDIES,
  "lib/commons": FOR_STUDIES,
  "lib/runs": ["lib/models", "lib/reading", "lib/store", "lib/stats", "lib/study/ask-with-repairs"],
  "lib/views": [...FOR_STUDIES, "lib/runs", "lib/store", "lib/studies", "lib/triage"],
  "lib/exports": [...FOR_STUDIES, "lib/runs", "lib/store", "lib/triage", "lib/views"],
  components: [
    ...FOR_STUDIES,
    "lib/triage",
    "lib/veil",
    "lib/commons",
    "lib/models/provider$",
    "lib/access/roles",
    "lib/access/account-fields",
  ],
  "lib/control": [...FOR_STUDIES, "lib/access", "lib/exports", "lib/runs", "lib/store", "lib/views"],
  "lib/api": ["lib"],
  cli: ["lib", "package.json"],
  app: ["lib", "components", "package.json"],
};

const PARENT_FOLDERS = { regex: "^\\.\\./", message: "Import from another folder with @/." };
const DRIVERS = {
  regex: "^(@prisma/|@electric-sql/|pg$|@/lib/store/generated)",
  message: "Only lib/store talks to the database.",
};

const directionRules = Object.entries(DIRECTIONS).map(([folder, allowed]) => ({
  files: [`${folder}/**`],
  ignores: TESTS,
  rules: {
    "@typescript-eslint/no-restricted-imports": [
      "error",
      {
        patterns: [
          PARENT_FOLDERS,
          ...(folder === "lib/store" ? [] : [DRIVERS]),
          {
            regex: `^@/(?!(${[folder, ...EVERYWHERE, ...allowed].join("|")})(/|$))`,
            allowTypeImports: true,
            message: `${folder} may not depend on this. See docs/development.md.`,
          },
        ],
      },
    ],
  },
}));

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
        { name: "@/lib/served-dashboard", message: "Use enter, act or respond, which check who is asking." },
      ],
    },
  },
  {
    files: ["lib/{triage,veil,commons}/**", "lib/study/**", "lib/stats/**"],
    ignores: TESTS,
    rules: {
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "A run must replay alike. Use a seeded generator." },
      ],
      "no-restricted-globals": ["error", { name: "Date", message: "A run must replay alike, so it reads no clock." }],
    },
  },
);
