import type { StudyPages } from "@/components/studies/study-pages";
import { commonsSpecSchema } from "@/lib/studies/commons/spec";
import { CommonsForm } from "./commons-form";
import { SearchReplay } from "./search-replay";

export const commonsPages: StudyPages = {
  lead: "One agent writes policies for a commons game, and another tries to improve how it does so.",
  Form: ({ start, query, ...props }) => (
    <CommonsForm key={query.from} start={commonsSpecSchema.parse(start)} {...props} />
  ),
  runPanel: {
    id: "replay",
    title: "Replay",
    Panel: ({ found, query }) => <SearchReplay found={found} asked={query.replay} />,
  },
};
