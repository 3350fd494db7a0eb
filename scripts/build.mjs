import { buildApp, buildCommand, install } from "./set-up.mjs";

install();
buildCommand();
await buildApp();
