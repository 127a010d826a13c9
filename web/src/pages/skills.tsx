import { useContext } from "preact/hooks";
import type { Skill, SkillGrounds } from "../answers";
import { CanWrite, useAnswer } from "../api";
import { Await } from "../parts/states";
import { link, type Route } from "../route";
import { Curation, Undo } from "../skills/curation";
import { Grounds } from "../skills/detail";
import { SkillMap } from "../skills/map";

function LoadedGrounds({ skill }: { skill: Skill }) {
  return (
    <Await loaded={useAnswer<SkillGrounds>("why", { id: skill.id, k: 12 })}>
      {(grounds) => (
        <Grounds
          grounds={grounds}
          linkTo={({ document, earlier_version, start, end }) =>
            link("document", earlier_version ?? document, { start, end })
          }
        />
      )}
    </Await>
  );
}

export function SkillsPage(route: Route) {
  const canWrite = useContext(CanWrite);
  const found = useAnswer<{ skills: Skill[] }>("skills", { all: canWrite });
  return (
    <Await loaded={found}>
      {({ skills }) => (
        <SkillMap skills={skills} route={route} footer={canWrite && <Undo done={found.reload} />}>
          {(skill) => (
            <>
              {canWrite && <Curation skill={skill} skills={skills} done={found.reload} />}
              <LoadedGrounds key={JSON.stringify(skill)} skill={skill} />
            </>
          )}
        </SkillMap>
      )}
    </Await>
  );
}
