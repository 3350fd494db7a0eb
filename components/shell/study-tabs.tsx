import type { ReactNode } from "react";
import { TabLinks } from "@/components/ui/tab-links";
import { KINDS, wordsFor, type Kind } from "@/lib/study-kit/kinds";

export function StudyTabs({ current, hrefOf }: { current: Kind; hrefOf(kind: Kind): string }): ReactNode {
  const tabs = KINDS.map((kind) => ({ label: wordsFor(kind).title, href: hrefOf(kind), isCurrent: kind === current }));
  return <TabLinks label="Studies" tabs={tabs} />;
}
