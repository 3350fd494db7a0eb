import { expose } from "comlink";
import { ImportSession } from "@/lib/triage/import/import-session";

expose(new ImportSession());
