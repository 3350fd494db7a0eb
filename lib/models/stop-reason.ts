import type { Finish, ProviderSettings, Usage } from "./provider";
import { ProviderFault, withoutSecrets } from "./provider-fault";

/** The stop reasons of the Anthropic and OpenAI APIs, and other servers' names for the same reasons. */
const FINISHES: [RegExp, Finish][] = [
  [/^(stop|end_turn|stop_sequence|eos|eos_token|complete|tool_use|tool_calls|function_call)$/i, "complete"],
  [/^(length|max_tokens)$/i, "reply-limit"],
  [/^(model_context_window_exceeded|model_length)$/i, "context-limit"],
  [/^refusal$/i, "refused"],
  [/^(content_filter|safety|sensitive|recitation|prohibited_content|guardrail_intervened)/i, "blocked"],
];

/** An unknown reason, such as `schema_enforcement_failed`, throws a provider fault: the reply may be incomplete. */
export function readStopReason(reason: string | null | undefined, usage: Usage, settings: ProviderSettings): Finish {
  if (!reason) return "unknown";
  const finish = FINISHES.find(([sign]) => sign.test(reason))?.[1];
  if (finish) return finish;
  throw new ProviderFault(
    `${settings.name} ended a reply with "${withoutSecrets(String(reason), settings)}", so it cannot be taken as whole. If that goes on, use another model or provider.`,
    "retry",
    { status: 200, cost: usage },
  );
}
