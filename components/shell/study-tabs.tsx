import type { ReactNode } from "react";
import { TabLinks } from "@/components/ui/tab-links";
import { STUDY_NAMES } from "@/lib/studies/registry";
import type { StudyNames } from "@/lib/study-kit/presentation";

export function StudyTabs({ current, hrefOf }: { current: string; hrefOf(study: StudyNames): string }): ReactNode {
  const tabs = STUDY_NAMES.map((study) => ({
    label: study.title,
    href: hrefOf(study),
    isCurrent: study.kind === current,
  }));
  return <TabLinks label="Studies" tabs={tabs} />;
}
