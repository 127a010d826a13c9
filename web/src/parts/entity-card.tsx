import type { Entity } from "../answers";
import { count } from "../format";
import { link } from "../route";
import { Meta } from "./quote";

export function EntityMeta({ entity }: { entity: Entity }) {
  const aliases = entity.aliases.length > 0 && `also ${entity.aliases.join(", ")}`;
  return <Meta parts={[entity.owner && "You", count(entity.facts, "fact"), aliases]} />;
}

export function EntityCard({ entity }: { entity: Entity }) {
  return (
    <a data-step class="card entity" href={link("entity", entity.id)}>
      <strong>{entity.name}</strong>
      <EntityMeta entity={entity} />
      <p class="summary">{entity.summary}</p>
    </a>
  );
}
