import type { NextConfig } from "next";

const config: NextConfig = {
  serverExternalPackages: [
    // These load WebAssembly or worker files from their own folders, which a bundle would leave behind.
    ...["@electric-sql/pglite", "pg-boss", "pino", "highs", "tinypool", "undici", "pdfkit", "svg-to-pdfkit", "unpdf"],
    // These are only slow to bundle.
    ...[
      "better-auth",
      "fontkit",
      "diff",
      "openai",
      "@pydantic/genai-prices",
      "@anthropic-ai/sdk",
      "@prisma/adapter-pg",
      "jstat",
      "write-excel-file",
      "chardet",
      "fflate",
      "jsonc-parser",
      "minisearch",
      "yauzl",
      "zip-stream",
      "zod",
    ],
  ],
  // Nothing uses the traces, and following every dependency takes as long as the rest of the build.
  outputFileTracingExcludes: { "**/*": ["**/*"] },
  experimental: {
    // For `forbidden()`, which answers 403.
    authInterrupts: true,
    // Room for a file of 50 MB, which the forms check before they send it.
    serverActions: { bodySizeLimit: "52mb" },
    // Nobody downloads the server's code, and shrinking it is slow.
    serverMinification: false,
  },
  // Writing webpack's cache would take two fifths of a build, and most builds are a machine's first.
  webpack: (settings: { cache?: unknown }, { dev }) => (dev ? settings : { ...settings, cache: false }),
  poweredByHeader: false,
  // `npm test` runs tsc, and `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
