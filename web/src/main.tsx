import { render } from "preact";
import { App } from "./app";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/explore.css";
import "./styles/dance.css";
import "./styles/solve.css";

render(<App />, document.getElementById("app") as HTMLElement);
