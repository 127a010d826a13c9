import { render } from "preact";
import { App } from "./app";
import { type Snapshot, Viewer } from "./skills/viewer";
import { startTheme } from "./theme";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/reading.css";
import "./styles/facts.css";
import "./styles/skills.css";
import "./styles/sources.css";

declare global {
  /** Set by the skills.js of `recount export viewer`, where there is no server. */
  var recountSnapshot: Snapshot | undefined;
}

startTheme();
render(
  globalThis.recountSnapshot ? <Viewer snapshot={globalThis.recountSnapshot} /> : <App />,
  document.body,
);
