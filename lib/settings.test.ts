import os from "node:os";
import path from "node:path";
import { expect, it } from "vitest";
import { parseSettings, readEnvironment } from "./settings";

it("keeps data outside the package by default", () => {
  expect(path.relative(process.cwd(), parseSettings({}).store.folder)).toMatch(/^\.\./);
});

it.each([
  ["gpu.example", "http://gpu.example:11434/v1"],
  ["0.0.0.0:5000", "http://127.0.0.1:5000/v1"],
  [":5000", "http://127.0.0.1:5000/v1"],
  ["https://gpu.example/", "https://gpu.example/v1"],
  ["::1", "http://[::1]:11434/v1"],
  ["[::]", "http://[::1]:11434/v1"],
  ["[::1]:1337", "http://[::1]:1337/v1"],
  ['" 10.1.2.3 "', "http://10.1.2.3:11434/v1"],
  [":66000", "http://127.0.0.1:11434/v1"],
  ["gpu.example:80", "http://gpu.example:80/v1"],
  ["gpu.example/ollama", "http://gpu.example:11434/ollama/v1"],
  ["ollama.com", "https://ollama.com/v1"],
  ["http://gpu.example:11434/v1", "http://gpu.example:11434/v1"],
])("reads OLLAMA_HOST=%s as Ollama does", (OLLAMA_HOST, baseUrl) => {
  expect(parseSettings({ OLLAMA_HOST }).providers).toContainEqual(expect.objectContaining({ name: "ollama", baseUrl }));
});

it.each([
  [{ OPENAI_BASE_URL: "secret.example" }, "OPENAI_BASE_URL: Give an address"],
  [{ OPENAI_API_KEY: "secret…" }, "OPENAI_API_KEY: The key holds"],
  [{ EQUIPOISE_PROVIDER_LAB_KEY: "secret" }, "EQUIPOISE_PROVIDER_LAB_URL: Give the server's address"],
  [{ EQUIPOISE_PROVIDER_LAB_URL: "http://me:secret@lab.example" }, "Leave the user name and password out"],
  [{ EQUIPOISE_PROVIDER_OPENAI_URL: "http://secret.example" }, "The name OPENAI is taken"],
  [{ OPENAI_CUSTOM_HEADERS: "secret" }, "OPENAI_CUSTOM_HEADERS: Write each header"],
  [{ OLLAMA_HOST: "me:secret@lab.example" }, "OLLAMA_HOST: Leave the user name and password out"],
  [{ DATABASE_URL: "mysql://secret" }, "DATABASE_URL: Give an address"],
  [{ EQUIPOISE_TIMEOUT_SECONDS: "secret" }, "EQUIPOISE_TIMEOUT_SECONDS: Give a number"],
])("refuses %j by name, without repeating it", (environment, message) => {
  expect(() => parseSettings(environment)).toThrow(message);
  expect(() => parseSettings(environment)).not.toThrow("secret");
});

const LOCAL = "http://127.0.0.1:4251/v1";

it.each([
  ["env-space-on-blank-line.env", { OPENAI_API_KEY: "made-up", OPENAI_BASE_URL: LOCAL }],
  ["env-indented-comment.env", { EQUIPOISE_LOG_LEVEL: "info", EQUIPOISE_PROVIDER_LOCAL_URL: LOCAL }],
  ["env-utf16.env", { EQUIPOISE_PROVIDER_LOCAL_URL: LOCAL }],
  ["env-azure-query.env", { EQUIPOISE_PROVIDER_MOCK_URL: expect.stringMatching(/\/d\?api-version=2024-10-21$/) }],
])("reads every setting of %s", (file, settings) => {
  expect(readEnvironment(`testing/samples/${file}`, {})).toEqual(settings);
});

it("takes ~ for the home folder", () => {
  expect(parseSettings(readEnvironment("testing/samples/env-tilde.env", {})).store.folder).toBe(
    path.join(os.homedir(), "eq"),
  );
});
