"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { createPortal } from "react-dom";
import { BidiText } from "./bidi";

export function LoadingBar(): ReactNode {
  return createPortal(
    <div
      aria-hidden
      className="fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-[loading_2s_ease-out_80ms_both] bg-accent"
    />,
    document.body,
  );
}

function WhileLoading(): ReactNode {
  return useLinkStatus().pending ? <LoadingBar /> : null;
}

/** A link that shows when its page is loading. Prefetching is off, since every page queries the database. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>): ReactNode {
  return (
    <NextLink prefetch={false} {...props}>
      <BidiText>{children}</BidiText>
      <WhileLoading />
    </NextLink>
  );
}
