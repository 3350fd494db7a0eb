"use client";

import { createContext, use, type ReactNode } from "react";
import { hasRole, type Role, type Viewer } from "@/lib/access/roles";

const ViewerContext = createContext<Viewer | null>(null);

export function ViewerProvider({ viewer, children }: { viewer: Viewer | null; children: ReactNode }): ReactNode {
  return <ViewerContext value={viewer}>{children}</ViewerContext>;
}

export function useViewer(): Viewer | null {
  return use(ViewerContext);
}

/** Hides controls that the viewer's role cannot use. This is not access control: the server checks each action. */
export function OnlyFor({
  role,
  otherwise,
  children,
}: {
  role: Role;
  otherwise?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return hasRole(useViewer(), role) ? children : otherwise;
}
