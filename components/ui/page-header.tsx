import type { ReactNode } from "react";
import { BidiText } from "./bidi";
import { Link } from "./link";

interface Props {
  title: ReactNode;
  trail?: { label: string; href: string }[];
  facts?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, trail, facts, actions, children }: Props): ReactNode {
  return (
    <header className="space-y-2">
      {trail && (
        <nav aria-label="Breadcrumb" className="flex flex-wrap gap-x-2 text-sm text-muted">
          {trail.map(({ label, href }) => (
            <span key={href} className="min-w-0 space-x-2">
              <Link href={href} className="quiet-link">
                {label}
              </Link>
              <span aria-hidden>/</span>
            </span>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <h1 className="min-w-0 font-serif text-3xl font-semibold tracking-tight">
          <BidiText>{title}</BidiText>
        </h1>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {facts && <div className="flex flex-wrap items-center gap-x-4 gap-y-2 pt-1 text-sm text-muted">{facts}</div>}
      {children && (
        <p className="max-w-[75ch] text-muted">
          <BidiText>{children}</BidiText>
        </p>
      )}
    </header>
  );
}
