import type { Skill, SkillGrounds } from "../answers";
import { Shell } from "../parts/shell";
import { useRoute } from "../route";
import { Grounds } from "./detail";
import { SkillMap } from "./map";

export interface Snapshot {
  /** Those of a public export have no grounds. */
  skills: (Skill & { grounds?: SkillGrounds })[];
}

/** The static site of `recount export viewer`. */
export function Viewer({ snapshot }: { snapshot: Snapshot }) {
  return (
    <Shell>
      <SkillMap skills={snapshot.skills} route={useRoute()}>
        {({ grounds }) => grounds && <Grounds grounds={grounds} />}
      </SkillMap>
    </Shell>
  );
}
