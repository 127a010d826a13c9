import type { Skill, SkillGrounds } from "../answers";
import { Shell } from "../parts/shell";
import { useRoute } from "../route";
import { Grounds } from "./detail";
import { SkillMap } from "./map";

export interface Snapshot {
  skills: Skill[];
  /** By the skill's ID. A public export has none. */
  grounds: Record<string, SkillGrounds | undefined>;
}

/** The static site of `recount export viewer`. */
export function Viewer({ snapshot }: { snapshot: Snapshot }) {
  return (
    <Shell>
      <SkillMap skills={snapshot.skills} route={useRoute()}>
        {({ id }) => snapshot.grounds[id] && <Grounds grounds={snapshot.grounds[id]} />}
      </SkillMap>
    </Shell>
  );
}
