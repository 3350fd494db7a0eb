"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef, useState, type ReactNode } from "react";
import type { FlowFigure, ScatterFigure } from "@/lib/figures/figure";
import { ROLE_COLOURS } from "@/lib/figures/roles";
import { drawBody } from "@/lib/figures/svg/draw-figure";
import { INK, MUTED, RULE, stack, TEXT_SIZE } from "@/lib/figures/svg/elements";

const PAGE_COLOURS = new Map([
  ...Object.entries(ROLE_COLOURS).map(([role, colour]) => [colour, `role-${role}`] as const),
  ...([
    [INK, "ink"],
    [MUTED, "muted"],
    [RULE, "rule"],
    ["#ffffff", "surface"],
  ] as const),
]);

/** The same SVG as an export, at the page's width and in the page's colours. All text in the SVG is escaped. */
export function DrawnChart({ figure }: { figure: FlowFigure | ScatterFigure }): ReactNode {
  const router = useRouter();
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(880);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.max(280, entry?.contentRect.width ?? 0)));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const { markup, height } = stack(drawBody(figure, width), 14);
  const themed = markup.replace(
    / (fill|stroke)="(#\w{6})"/g,
    (_, name: string, colour: string) => ` ${name}="var(--${PAGE_COLOURS.get(colour)})"`,
  );
  return (
    <div ref={box} className="max-w-4xl">
      <svg
        role="img"
        aria-label={`${figure.title}. The table view gives every value.`}
        viewBox={`0 0 ${width} ${height}`}
        fontSize={TEXT_SIZE}
        className="w-full overflow-visible **:data-href:cursor-pointer"
        onClick={({ target }) => {
          const href = (target as Element).closest("[data-href]")?.getAttribute("data-href");
          if (href) router.push(href);
        }}
        dangerouslySetInnerHTML={{ __html: themed }}
      />
    </div>
  );
}
