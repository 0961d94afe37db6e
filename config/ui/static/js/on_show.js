// A big screen that htmx keeps fresh stays on for as long as something on it is marked data-awake.

import { stayAwake } from "./awake.js";

const LONGEST_LULL_MINUTES = 180; // a whole game with real cards
const follow = () => stayAwake(Boolean(document.querySelector("[data-awake]")), LONGEST_LULL_MINUTES);

document.addEventListener("htmx:afterSwap", follow);
follow();
