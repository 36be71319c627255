// Opens the topic that the address names. Without scripts, guide.css shows it instead.
function openTopic() {
  const topic = document.querySelector("details:target");
  if (topic) topic.open = true;
}

document.documentElement.classList.add("scripted");
addEventListener("hashchange", openTopic);
openTopic();
