import { expect, it } from "vitest";
import { parseSettings } from "@/lib/settings";
import { findRecipient } from "./find-recipient";

const { providers } = parseSettings({ EQUIPOISE_PROVIDER_LAB_URL: "https://models.example:8443/secret/v1?key=abc" });

it.each([
  ["ollama:gpt-oss:20b", { name: "ollama at 127.0.0.1", isHosted: false }],
  ["ollama:gpt-oss:120b-cloud", { name: "Ollama’s cloud", isHosted: true }],
  ["ollama:glm:cloud", { name: "Ollama’s cloud", isHosted: true }],
  ["anthropic:m", { name: "anthropic at api.anthropic.com", isHosted: true }],
  ["openai:m", { name: "openai at api.openai.com", isHosted: true }],
  ["Lab:m", { name: "lab at models.example", isHosted: true }],
  ["rules", null],
])("says who gets the prompts of %s", (model, recipient) => expect(findRecipient(providers, model)).toEqual(recipient));
