// Starts the guide's own page. Without scripts, guide.css shows the topic that the address names.
import { showTopic, startLookup } from "./lookup.js";

const openTopic = () => showTopic(location.hash.replace("#topic-", ""));

document.documentElement.classList.add("scripted");
startLookup(document.querySelector("main"));
addEventListener("hashchange", openTopic);
openTopic();
