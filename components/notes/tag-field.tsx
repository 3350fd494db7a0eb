import { useRef, type ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { splitTags, tagKey } from "@/lib/transcripts/note";

const MOST_SUGGESTIONS = 8;

interface Props {
  value: string;
  tagsInUse: string[];
  fault?: string;
  onChange(value: string): void;
}

/** A field of comma-separated tags, which suggests tags in use as the last tag is typed. */
export function TagField({ value, tagsInUse, fault, onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const typed = splitTags(value);
  const keys = typed.map(tagKey);
  // The last tag is still being typed if one more character would extend it and not start a new tag.
  const isTyping = splitTags(`${value}x`).length === typed.length;
  const begun = isTyping ? (keys.at(-1) ?? "") : "";
  const suggestions = tagsInUse
    .filter((tag) => tagKey(tag).includes(begun) && !keys.includes(tagKey(tag)))
    .slice(0, MOST_SUGGESTIONS);

  function choose(tag: string): void {
    onChange(`${[...(isTyping ? typed.slice(0, -1) : typed), tag].join(", ")}, `);
    input.current?.focus();
  }

  return (
    <div className="space-y-2">
      <TextField
        ref={input}
        label="Tags"
        hint="Put commas between tags."
        value={value}
        fault={fault}
        onChange={onChange}
      />
      {tagsInUse.length > 0 && (
        <div role="group" aria-label="Tags in use" className="flex min-h-7 flex-wrap gap-1.5">
          {suggestions.map((tag) => (
            <button key={tag} type="button" className="tag" onClick={() => choose(tag)}>
              <span aria-hidden>+</span> <bdi>{tag}</bdi>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
