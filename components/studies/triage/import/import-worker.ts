import { expose } from "comlink";
import { ImportSession } from "@/lib/studies/triage/cohorts/import/import-session";

expose(new ImportSession());
