import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { connectModels } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { HostedWarning } from "./hosted-warning";
import { pickedFrom } from "./picked-model";

it.each([
  ["ollama:gpt-oss:20b", false],
  ["ollama:gpt-oss:120b-cloud", true],
  ["ollama:glm:cloud", true],
  ["anthropic:m", true],
])("says whether patients sent to %s leave this computer", (model, isHosted) => {
  const providers = connectModels(parseSettings({})).statuses();
  const warning = HostedWarning({
    cohortIds: ["own"],
    cohorts: [{ id: "own", source: "file" }],
    called: [pickedFrom(model)],
    providers,
  });
  expect(renderToStaticMarkup(warning).includes("will leave this computer")).toBe(isHosted);
});
