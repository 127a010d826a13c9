import { useState } from "preact/hooks";
import { followUpload, messageOf, upload } from "../api";
import { count } from "../format";
import { Icon } from "./icon";

async function send(file: File, tell: (state: string) => void) {
  const { id } = await upload(file);
  tell("Received, and being read…");
  for (;;) {
    const { materials } = await followUpload(id);
    if (materials) {
      const unread = materials.filter((material) => material.reason);
      const [first] = unread;
      tell(
        !first
          ? "Searchable"
          : materials.length === 1
            ? `${first.status}: ${first.reason ?? ""}`
            : `Read, but for ${count(unread.length, "file")}`,
      );
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

export function Upload() {
  const [states, setStates] = useState(new Map<string, string>());
  const sendAll = async (files: File[]) => {
    const tellOf = (file: File) => (state: string) =>
      setStates((known) => new Map(known).set(file.name, state));
    for (const file of files) tellOf(file)("Sending…");
    for (const file of files)
      await send(file, tellOf(file)).catch((error: unknown) => tellOf(file)(messageOf(error)));
  };
  return (
    <>
      <label class="drop">
        <Icon name="upload" />
        <strong>Drop files here, or choose some</strong>
        <span class="meta">Notes, PDFs, office files, mail, or a whole export as a zip</span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget: field }) => {
            void sendAll([...(field.files ?? [])]);
            field.value = "";
          }}
        />
      </label>
      <ul class="rows card" aria-label="Uploads" aria-live="polite" hidden={states.size === 0}>
        {[...states].map(([name, state]) => (
          <li key={name}>
            <div>
              <div>
                {name}
                <p class="meta">{state}</p>
              </div>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
