import { useState } from "preact/hooks";
import type { Skill } from "../answers";
import { useChange } from "../api";
import { Problem } from "../parts/states";
import { levels } from "./layout";

export function Curation({ skill, skills, done }: { skill: Skill; skills: Skill[]; done: () => void }) {
  const { run, busy, error } = useChange(done);
  const [name, setName] = useState(skill.name);
  const [into, setInto] = useState("");
  const curate = (action: string, value?: string) => run("curate", { action, skill: skill.id, value });
  const submitting = (action: string, value: string) => (event: Event) => {
    event.preventDefault();
    curate(action, value);
  };
  return (
    <details class="curation">
      <summary>Correct this skill</summary>
      <fieldset disabled={busy}>
        <form class="row" onSubmit={submitting("rename", name)}>
          <label class="field">
            <span>Name</span>
            <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
          </label>
          <button>Rename</button>
        </form>
        <form class="row" onSubmit={submitting("merge", into)}>
          <label class="field">
            <span>Same as</span>
            <select required value={into} onChange={(event) => setInto(event.currentTarget.value)}>
              <option value="">Choose a skill</option>
              {skills
                .filter((other) => other !== skill)
                .sort((one, other) => one.name.localeCompare(other.name))
                .map((other) => (
                  <option key={other.id} value={other.id}>
                    {other.name}
                  </option>
                ))}
            </select>
          </label>
          <button>Merge</button>
        </form>
        <div class="row">
          <label class="field">
            <span>Level</span>
            <select
              value={skill.locked ? String(skill.level) : ""}
              onChange={({ currentTarget: { value } }) => curate(value ? "lock" : "unlock", value)}
            >
              <option value="">As the evidence says</option>
              {levels.map((text, level) => (
                <option key={level} value={level}>
                  {level}, {text}
                </option>
              ))}
            </select>
          </label>
          <button onClick={() => curate(skill.hidden ? "unhide" : "hide")}>
            {skill.hidden ? "Unhide" : "Hide"}
          </button>
        </div>
      </fieldset>
      <Problem text={error} />
    </details>
  );
}

export function Undo({ done }: { done: () => void }) {
  const { run, busy, error } = useChange(done);
  return (
    <div class="undo">
      <button disabled={busy} onClick={() => run("curate", { action: "undo" })}>
        Undo the last correction
      </button>
      <Problem text={error} />
    </div>
  );
}
