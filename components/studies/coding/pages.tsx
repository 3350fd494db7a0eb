import type { StudyPages } from "@/components/studies/study-pages";
import { CodingLaunch } from "./pages/coding-launch";
import { QuotationFilters, ReviewFooter } from "./pages/view-parts";

export const codingPages: StudyPages = {
  lead: "A model answers yes-or-no questions about each turn of a finished batch, and people can then check a sample.",
  followUp: "Code turns",
  Form: CodingLaunch,
  ViewControls: QuotationFilters,
  ViewFooter: ReviewFooter,
};
