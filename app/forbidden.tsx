import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";

export default function Forbidden(): ReactNode {
  return (
    <PageHeader title="Your role does not open this page">
      Researchers launch and edit, and admins manage people and prices. An admin can change your role.
    </PageHeader>
  );
}
