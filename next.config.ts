import type { NextConfig } from "next";

const config: NextConfig = {
  // These load WebAssembly or worker files from their own folders, which a bundle would leave behind.
  serverExternalPackages: [
    "@electric-sql/pglite",
    "pg-boss",
    "pino",
    "highs",
    "tinypool",
    "undici",
    "pdfkit",
    "svg-to-pdfkit",
    "unpdf",
  ],
  // Nothing uses the traces, and following every dependency takes as long as the rest of the build.
  outputFileTracingExcludes: { "**/*": ["**/*"] },
  // Room for a file of 50 MB, which the forms check before they send it.
  experimental: { serverActions: { bodySizeLimit: "52mb" } },
  poweredByHeader: false,
  // `npm test` runs tsc, and `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
