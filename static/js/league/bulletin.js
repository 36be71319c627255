// Saves the bulletin's form before it is sent anywhere, so that the preview and the email have what was typed.
const form = document.getElementById("details");
let isSaving = false;
let isSaved = false;

// Returns whether the server accepted the form.
async function save() {
  const body = new URLSearchParams(new FormData(form));
  const response = await fetch(form.action, { method: "POST", body });
  if (!response.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-follows-save]")) {
    const fresh = page.getElementById(part.id);
    if (!part.isEqualNode(fresh)) part.replaceWith(fresh);
  }
  return true;
}

async function saveAndSend(control) {
  const offline = document.querySelector("[data-offline]");
  isSaving = true;
  try {
    isSaved = await save();
    offline.hidden = true;
    // Sent in the usual way, a refused form comes back with its problems.
    if (isSaved) (document.getElementById(control.id) ?? control).click();
    else form.submit();
  } catch {
    offline.hidden = false;
  }
  isSaving = false;
  isSaved = false;
}

// Plain HTTP has no clipboard API.
function copyText(button) {
  const box = document.getElementById("text");
  box.select();
  box.setSelectionRange(0, box.value.length);
  if (document.execCommand("copy")) button.textContent = "Copied";
}

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-copy]")) copyText(event.target);
  if (!event.target.matches("[data-sends]") || isSaved) return;
  event.preventDefault();
  if (!isSaving) saveAndSend(event.target);
});
