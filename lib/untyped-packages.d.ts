declare module "jstat" {
  const jStat: {
    normal: Record<"cdf" | "inv", (x: number, mean: number, deviation: number) => number>;
    chisquare: { inv(chance: number, freedom: number): number };
    studentt: { inv(chance: number, freedom: number): number };
    noncentralt: { cdf(x: number, freedom: number, noncentrality: number): number };
    ibeta(x: number, a: number, b: number): number;
  };
  export default jStat;
}

declare module "svg-to-pdfkit" {
  interface Options {
    width: number;
    height: number;
    assumePt: boolean;
    fontCallback(family: string, bold: boolean): string;
  }
  export default function drawSvg(
    document: PDFKit.PDFDocument,
    svg: string,
    x: number,
    y: number,
    options: Options,
  ): void;
}
