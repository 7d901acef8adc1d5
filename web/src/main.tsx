import { render } from "preact";
import { App } from "./app";
import { guardDoubleClicks } from "./ui/events";
import { trackClickedControls } from "./ui/keys";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/cards.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/explore.css";
import "./styles/rules.css";
import "./styles/dance.css";
import "./styles/solve.css";

guardDoubleClicks();
trackClickedControls();
render(<App />, document.getElementById("app") as HTMLElement);
