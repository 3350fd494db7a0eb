"use client";

import type { ReactNode } from "react";
import { useLaunch, type Launch } from "@/components/launch/use-launch";
import { FaultText } from "@/components/ui/fields";

export function PaperDesignButton({ launch: action }: { launch: Launch }): ReactNode {
  const { launch, isLaunching, isReady, faults } = useLaunch(action);
  return (
    <div className="space-y-1">
      <button
        type="button"
        className="button button-primary"
        disabled={!isReady}
        onClick={() =>
          launch({ kind: "triage", preset: "paper", noDebate: true, name: "The paper's design, rule-based" })
        }
      >
        {isLaunching ? "Launching…" : "Run the paper’s design"}
      </button>
      <div role="alert">
        <FaultText>{faults.map(({ message }) => message).join(" ")}</FaultText>
      </div>
    </div>
  );
}
