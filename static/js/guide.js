// Opens the topic that the address names. Without scripts, guide.css shows it instead.
function openTopic() {
  const topic = document.getElementById(location.hash.slice(1));
  if (topic) topic.open = true;
}

document.documentElement.classList.add("scripted");
addEventListener("hashchange", openTopic);
openTopic();
